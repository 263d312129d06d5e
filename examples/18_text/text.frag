#version 330 core

in vec2 texel;

uniform sampler2D atlas;
uniform float box_alpha;

out vec4 pixel;

const vec3 INK = vec3(1.0, 0.82, 0.45), BOX = vec3(0.4, 0.7, 1.0);

void main() {
    float coverage = texture(atlas, texel / vec2(textureSize(atlas, 0))).r;
    // `State::OVERLAY` expects each colour to have been multiplied by its alpha.
    pixel = mix(vec4(BOX, 1.0) * box_alpha, vec4(INK, 1.0), coverage);
}
