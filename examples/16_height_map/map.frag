#version 330 core

in vec2 map_uv;

uniform sampler2D heights;
uniform float sea;
uniform bool coloured;

out vec4 pixel;

const vec3 DEEP = vec3(0.02, 0.09, 0.25), SHALLOW = vec3(0.13, 0.45, 0.62), SAND = vec3(0.8, 0.74, 0.52);
const vec3 FOREST = vec3(0.2, 0.42, 0.18), ROCK = vec3(0.48, 0.4, 0.3), SNOW = vec3(0.95);

vec3 colour_at(float above_sea) {
    vec3 colour = mix(DEEP, SHALLOW, smoothstep(-0.15, 0.0, above_sea));
    colour = mix(colour, SAND, smoothstep(-0.002, 0.002, above_sea));
    colour = mix(colour, FOREST, smoothstep(0.0, 0.03, above_sea));
    colour = mix(colour, ROCK, smoothstep(0.06, 0.17, above_sea));
    return mix(colour, SNOW, smoothstep(0.19, 0.24, above_sea));
}

void main() {
    float height = texture(heights, map_uv).r;
    pixel = vec4(coloured ? colour_at(height - sea) : vec3(height), 1.0);
}
