#version 330 core
// One colour, whatever the light: for lamps and suns.

uniform vec3 glow;

out vec4 pixel;

void main() {
    pixel = vec4(glow, 1.0);
}
