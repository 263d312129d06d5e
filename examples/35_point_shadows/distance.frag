#version 330 core

in vec3 world_position;

uniform vec3 lamp;
uniform float reach;

void main() {
    // A plain distance means the same on all six faces, which a projected depth does not.
    gl_FragDepth = distance(world_position, lamp) / reach;
}
