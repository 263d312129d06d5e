#version 330 core
// The atlas says how much of each pixel the glyph covers.

in vec2 texel;
flat in vec4 ink;

uniform sampler2D atlas;

out vec4 pixel;

void main() {
    // Blending happens on sRGB values, which makes light text look thin. The power makes up for it.
    pixel = ink * pow(texelFetch(atlas, ivec2(texel), 0).r, 0.8);
}
