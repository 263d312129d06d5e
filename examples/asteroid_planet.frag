#version 330 core
#include "asteroid_belt.glsl"

in vec3 up;

out vec4 pixel;

const vec3 DEEP = vec3(0.03, 0.16, 0.36), PALE = vec3(0.26, 0.5, 0.6);

void main() {
    // Bands of cloud: waves along the latitude, bent a little by the wind.
    float latitude = up.y + 0.012 * sin(9.0 * up.x + 14.0 * up.y + 0.2 * time);
    float bands = 0.5 + 0.25 * sin(13.0 * latitude) + 0.15 * sin(31.0 * latitude) + 0.07 * sin(74.0 * latitude);
    pixel = lit(mix(DEEP, PALE, bands), up, 1.0);
}
