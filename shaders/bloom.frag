#version 330 core
// One step of the bloom (lesson 39). Four reads between texels blur sixteen.

in vec2 uv;

uniform sampler2D source;
uniform bool is_first;  // only what is brighter than white paper blooms

out vec4 pixel;

const float THRESHOLD = 0.8, BRIGHTEST = 6.0;

void main() {
    vec2 step = 0.9 / vec2(textureSize(source, 0));
    vec3 sum = texture(source, uv + step).rgb + texture(source, uv - step).rgb
        + texture(source, uv + vec2(step.x, -step.y)).rgb + texture(source, uv + vec2(-step.x, step.y)).rgb;
    pixel = vec4(is_first ? clamp(sum / 4.0 - THRESHOLD, 0.0, BRIGHTEST) : sum / 4.0, 0.0);
}
