#version 330 core

in vec2 map_uv;
in vec3 view_position;

uniform sampler2D map;

out vec4 pixel;

const vec3 SPACE = vec3(0.02, 0.025, 0.04);

void main() {
    // In view space the eye is at the origin, so a position's length is its distance.
    float clearness = exp(-0.04 * max(length(view_position) - 8.0, 0.0));
    pixel = vec4(mix(SPACE, texture(map, map_uv).rgb, clearness), 1.0);
}
