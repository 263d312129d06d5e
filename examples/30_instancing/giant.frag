#version 330 core
#include "light.glsl"

in vec3 world_normal;

uniform vec3 sun;

out vec4 pixel;

const vec3 DEEP = vec3(0.03, 0.16, 0.36), PALE = vec3(0.26, 0.5, 0.6);

void main() {
    // Bands of cloud: waves along the latitude, bent a little by the wind.
    vec3 up = normalize(world_normal);
    float latitude = up.y + 0.012 * sin(9.0 * up.x + 14.0 * up.y);
    float bands = 0.5 + 0.25 * sin(13.0 * latitude) + 0.15 * sin(31.0 * latitude) + 0.07 * sin(74.0 * latitude);
    pixel = vec4(to_srgb(mix(DEEP, PALE, bands) * (0.01 + 1.5 * lambert(up, sun))), 1.0);
}
