#version 330 core

in vec3 light;

out vec4 pixel;

void main() {
    // A point is a square, across which gl_PointCoord runs from 0 to 1.
    vec2 offset = gl_PointCoord * 2.0 - 1.0;
    pixel = vec4(light * max(1.0 - dot(offset, offset), 0.0), 1.0);
}
