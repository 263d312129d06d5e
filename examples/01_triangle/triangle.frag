#version 330 core

in vec3 blended;

out vec4 pixel;

void main() {
    pixel = vec4(blended, 1.0);
}
