#version 330 core
// A thin layer of ice and dust, which scatters sunlight once. On its lit side the thick parts are
// brightest. From behind they are dark, and the thin parts glow.

#include "light.glsl"
#include "eclipse.glsl"
#include "ring.glsl"

in vec3 point;
flat in vec4 planet_eclipser;
flat in vec3 planet_eye, planet_sun;
flat in vec4 planet_ring;

out vec4 pixel;

const vec3 THIN = vec3(0.1, 0.085, 0.075), THICK = vec3(0.95, 0.76, 0.54);
const float PLANETSHINE = 0.012;

// 0 in the planet's shadow, which is a cylinder that points away from the sun.
float outside_shadow(float blur) {
    float miss = length(cross(point, planet_sun));
    return dot(point, planet_sun) > 0.0 ? 1.0 : smoothstep(0.99 - blur, 1.01 + blur, miss);
}

// The light that a layer of this depth sends to the eye, by how slanting the two rays are.
float scattered(float depth, float sun_slant, float eye_slant, vec3 to_eye) {
    const float THROUGH = 0.45, LEAKED = 0.03, FLARE = 6.0, USUAL = 0.7, SURGE = 0.75;
    float sun_passes = exp(-depth / sun_slant), eye_passes = exp(-depth / eye_slant);
    float reflected = sun_slant / (sun_slant + eye_slant) * (1.0 - sun_passes * eye_passes);
    float shone_through = THROUGH * sqrt(sun_passes * eye_passes) * (1.0 - eye_passes) + LEAKED * reflected;

    // Fine dust throws the light on forwards, so a ring flares against the sun.
    float phase = dot(to_eye, planet_sun), against_sun = max(-phase, 0.0);
    float lit = planet_sun.y * to_eye.y > 0.0 ? reflected : shone_through * (1.0 + FLARE * against_sun * against_sun);
    // The opposition surge: grains hide their own shadows from an eye that has the sun behind it.
    return lit * (USUAL + SURGE * pow(max(phase, 0.0), 4.0));
}

// Thick parts are paler, and the ring's seed says how grey.
vec3 albedo_at(float depth) {
    const float HALF_THICK = 0.7, GREYEST = 0.5;
    vec3 thick = mix(THICK, THICK.ggg, GREYEST * fract(planet_ring.z * 0.37));
    return mix(THIN, thick, depth / (depth + HALF_THICK));
}

void main() {
    const int OCTAVES = 7;
    const float EXPOSURE = 0.8;
    float radius = length(point), blur = fwidth(radius);
    float depth = ring_depth(planet_ring, radius, blur, OCTAVES);
    vec3 to_eye = normalize(planet_eye - point);
    // A slanting ray passes more of the layer. A real ring is a little rough, so never all of it.
    float sun_slant = abs(planet_sun.y) + 0.08, eye_slant = abs(to_eye.y) + 0.02;
    float cover = 1.0 - exp(-depth / eye_slant);

    vec3 sunlight = EXPOSURE * SUNLIGHT * outside_shadow(blur) * past_eclipser(planet_eclipser, point, planet_sun);
    vec3 light = albedo_at(depth) * (sunlight * scattered(depth, sun_slant, eye_slant, to_eye) + PLANETSHINE * cover);
    pixel = for_target(light, cover);
}
