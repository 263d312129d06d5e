#version 330 core

in vec2 screen_uv;

uniform sampler2D picture;
uniform float kernel[9];
uniform vec2 pixel_size;
uniform bool blueprint;
uniform float split;

out vec4 pixel;

const vec3 PAPER = vec3(0.04, 0.15, 0.38), INK = vec3(0.8, 0.93, 1.0);

vec3 filtered() {
    vec3 sum = vec3(0.0);
    for (int tap = 0; tap < 9; tap++) {
        vec2 offset = vec2(tap % 3 - 1, tap / 3 - 1) * pixel_size;
        sum += kernel[tap] * texture(picture, screen_uv + offset).rgb;
    }
    return sum;
}

void main() {
    vec3 colour = filtered();
    if (blueprint) {
        colour = mix(PAPER, INK, min(dot(max(colour, 0.0), vec3(0.7)), 1.0));
    }
    pixel = vec4(screen_uv.x < split ? texture(picture, screen_uv).rgb : colour, 1.0);
}
