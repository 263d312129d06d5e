#version 330 core

in vec2 place;
in float light;

uniform sampler2D image;

out vec4 pixel;

void main() {
    pixel = vec4(texture(image, place).rgb * light, 1.0);
}
