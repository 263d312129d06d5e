#version 330 core

in vec3 blended;

uniform float whiteness;

out vec4 pixel;

void main() {
    pixel = vec4(mix(blended, vec3(1.0), whiteness), 1.0);
}
