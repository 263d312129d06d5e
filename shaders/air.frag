#version 330 core
// The glow of the air, which depends on how close to the ground the line of sight passes.

#include "light.glsl"

in vec3 point;
flat in vec3 planet_eye, planet_sun, air_colour;
flat in float ground;

out vec4 pixel;

// At the ground: how bright the air is, and how much it hides of what is behind it.
const float BRIGHTNESS = 0.9, OPACITY = 0.6;

void main() {
    vec3 sight = normalize(point - planet_eye);
    vec3 closest = planet_eye - sight * dot(planet_eye, sight);
    float depth = clamp(1.0 - (length(closest) - ground) / AIR_DEPTH, 0.0, 1.0);
    // Air thins out quickly with height.
    float density = depth * depth * depth;
    vec3 light = scattered_light(air_colour, dot(normalize(closest), planet_sun));
    pixel = vec4(to_srgb(light * BRIGHTNESS), OPACITY) * density;
}
