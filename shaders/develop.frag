#version 330 core
// From linear light to the pixels of a screen, premultiplied so that they blend over a backdrop.

#include "light.glsl"

in vec2 uv;

uniform sampler2D light;
uniform sampler2D bloom;
uniform float bloom_levels;

out vec4 pixel;

const float BLOOM = 0.3;

void main() {
    vec4 seen = texture(light, uv);
    pixel = encode(max(seen.rgb, 0.0) + BLOOM / bloom_levels * texture(bloom, uv).rgb, seen.a);
    // In a picture with alpha, a glow can only be as bright as it is opaque.
    float brightest = max(pixel.r, max(pixel.g, pixel.b));
    pixel.a = backdrop == vec3(0.0) ? max(pixel.a, brightest) : pixel.a;
}
