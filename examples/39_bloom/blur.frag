#version 330 core

in vec2 screen_uv;

uniform sampler2D image;

out vec4 light;

// A tent filter: 3 x 3 texels, weighted 1, 2, 1 along each axis.
void main() {
    vec2 texel = 1.0 / vec2(textureSize(image, 0));
    light = vec4(0.0);
    for (int tap = 0; tap < 9; tap++) {
        vec2 offset = vec2(tap % 3 - 1, tap / 3 - 1);
        vec2 weight = (2.0 - abs(offset)) / 4.0;
        light += weight.x * weight.y * texture(image, screen_uv + offset * texel);
    }
}
