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

void main() {
    float radius = length(point), blur = fwidth(radius);
    float depth = ring_depth(planet_ring, radius, blur, 7);
    vec3 to_eye = normalize(planet_eye - point);
    // A slanting ray passes more of the layer. A real ring is a little rough, so never all of it.
    float sun_slant = abs(planet_sun.y) + 0.08, eye_slant = abs(to_eye.y) + 0.02;
    float sun_passes = exp(-depth / sun_slant), eye_passes = exp(-depth / eye_slant);

    float reflected = sun_slant / (sun_slant + eye_slant) * (1.0 - sun_passes * eye_passes);
    float shone_through = 0.45 * sqrt(sun_passes * eye_passes) * (1.0 - eye_passes) + 0.03 * reflected;
    // Fine dust throws the light on forwards, so a ring flares against the sun.
    float against_sun = max(-dot(to_eye, planet_sun), 0.0);
    float lit = planet_sun.y * to_eye.y > 0.0 ? reflected : shone_through * (1.0 + 6.0 * against_sun * against_sun);

    // Its grains hide their own shadows from an eye that has the sun behind it.
    lit *= 0.7 + 0.75 * pow(max(dot(to_eye, planet_sun), 0.0), 4.0);
    lit *= past_eclipser(planet_eclipser, point, planet_sun);

    vec3 albedo = mix(THIN, mix(THICK, THICK.ggg, 0.5 * fract(planet_ring.z * 0.37)), depth / (depth + 0.7));
    vec3 light = albedo * (SUNLIGHT * 0.8 * lit * outside_shadow(blur) + PLANETSHINE * (1.0 - eye_passes));
    pixel = for_target(light, 1.0 - eye_passes);
}
