#version 330 core
// The air along a line of sight that misses the ground: down to its lowest point, and out again.

#include "light.glsl"
#include "eclipse.glsl"
#include "scattering.glsl"

in vec3 point;
flat in vec4 planet_eclipser;
flat in vec3 planet_eye, planet_sun, air_colour;
flat in vec2 floor_and_height;

out vec4 pixel;

const float FAR_OUT = 2.0;
// An eye that is used to the bright sky cannot see the stars behind it.
const float DAZZLE = 40.0;

void main() {
    Air air = Air(EARTHS_DEPTH * air_colour, floor_and_height.x, floor_and_height.y);
    vec3 sight = normalize(point - planet_eye);
    float start = dot(planet_eye, sight);
    vec3 lowest = planet_eye - sight * start;
    // Where a coarse mesh leaves a gap, the line must not dive into the planet.
    lowest *= start < 0.0 ? max(min(air.floor, length(planet_eye)) / length(lowest), 1.0) : 1.0;

    vec3 light = vec3(0.0), clear = vec3(1.0);
    scatter(air, lowest, sight, min(start, 0.0), 0.0, planet_sun, light, clear);
    scatter(air, lowest, sight, max(start, 0.0), max(start, 0.0) + FAR_OUT, planet_sun, light, clear);
    light *= SUNLIGHT * adaptation(air, planet_eye, planet_sun) * past_eclipser(planet_eclipser, start < 0.0 ? lowest : planet_eye, planet_sun);
    // The sun's disc shows only from within.
    const float DISC = 90.0, DISC_RADIUS = 0.011;
    float is_within = smoothstep(8.0, 5.0, (length(planet_eye) - air.floor) / air.height);
    light += is_within * DISC * clear * smoothstep(DISC_RADIUS, 0.85 * DISC_RADIUS, distance(sight, planet_sun))
        * past_eclipser(planet_eclipser, planet_eye, planet_sun);
    float dazzle = DAZZLE * light.g * min(20.0 * density_at(air, length(planet_eye)), 1.0);
    pixel = for_target(light, min(max(1.0 - clear.g, dazzle), 1.0));
}
