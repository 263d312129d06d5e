#version 330 core
// A lit patch. It is planet.frag with more: the shadows of mountains, waves, and air that is seen from within.

#ifndef BELTS
#define NO_BELTS
#endif

#include "planet.glsl"
#include "heights.glsl"
#include "light.glsl"
#include "scattering.glsl"
#include "clouds.glsl"
#include "ring.glsl"
#include "eclipse.glsl"
#include "shading.glsl"
#include "grain.glsl"
#include "close.glsl"
#include "palette.glsl"
#include "patch.glsl"
#include "shadow.glsl"

in Vertex {
    vec3 direction;
    vec3 colour;
    vec2 uv;
} vertex;

out vec4 pixel;

// Two sets of waves that cross.
vec3 wave_slope(vec3 up, vec3 ripples) {
#ifdef FINE
    vec3 point = eye_in_grain + place.from_eye;
    vec3 slope = 0.1 * grain_at(point, 23.0, vec3(wave_drift)).xyz + 0.18 * grain_at(point, 181.0, vec3(-3.0 * wave_drift)).xyz;
#else
    vec3 slope = 0.15 * ripples;
#endif
    return slope - up * dot(slope, up);
}

void main() {
    vec3 up = normalize(vertex.direction), to_eye = -normalize(place.from_eye), point = eye + place.from_eye;
    vec2 uv = map_coordinates(up);
    vec3 marks = marks_at(uv);
    Ground ground = ground_here(up, uv, marks);
    vec3 albedo = to_linear(ground.colour.rgb), normal = ground.normal;
    float distance = length(place.from_eye), sun_height = dot(up, sun);
    Daylight day = daylight_at(up, length(point));

    float shade = 1.0;
#ifdef SHADOW_MAP
    shade = mix(1.0, past_mountains(place.from_eye, normal), closeness);
#endif
#if defined(CLOUDS) && defined(FINE)
    // Under a low sun the ray would run far, so it is kept as steep as from orbit.
    vec3 slanting = up * cloud_radius() + (sun - up * sun_height) * max(cloud_radius() - length(point), 0.0) / (abs(sun_height) + 0.12);
    shade *= under_cloud(billowing_cloud(slanting, cloud_level(marks.x)));
#endif

    // A slope sees less of the sky, and with no air, the lit ground around it fills its shadows a little.
    const float FROM_THE_GROUND = 0.05;
    float is_near = smoothstep(0.25, 0.02, distance);
    vec3 around = (day.sky + 2.0 * is_near * STARLIGHT) * mix(1.0, 1.5 * dot(normal, up), is_near) + is_near * FROM_THE_GROUND * day.sun * max(sun_height, 0.0);
    vec3 light = albedo * (day.sun * shade * diffuse(normal, to_eye) + around);

#ifdef SHINE
    const float SHARPEST = 9.0;
    float waves = ground.water * (1.0 - polish) * (1.0 - glow);
    normal = normalize(normal - waves * wave_slope(up, ground.ripples));
    float sharpness = mix(1.0, SHARPEST, waves * smoothstep(0.02, 0.0, distance)), facing = clamp(dot(normal, to_eye), 0.0, 1.0);
    vec3 shining = shine(albedo, day.sun * shade * glint(normal, to_eye, sharpness) * smoothstep(-0.03, 0.0, sun_height), facing);
    // Water mirrors the sky. Far waves are too small to see, but those that face us still tilt it upwards.
    const float TILT = 0.1, FAR_OUT = 2.0;
#ifdef FINE
    vec3 mirrored = reflect(-to_eye, normal);
    mirrored = normalize(mirrored + up * (TILT + max(-dot(mirrored, up), 0.0)));
    vec3 sky = through_air(vec3(0.0), point, mirrored, FAR_OUT, day.above);
#else
    vec3 sky = (day.sky + 0.1 * day.sun) * (3.0 - 2.0 * facing);
#endif
    shining += closeness * waves * fresnel(facing + TILT) * sky;
    light += ground.colour.a * mix(shining, albedo * LAVA_BRIGHTNESS, glow);
#endif

    light = through_air(light, eye, -to_eye, distance, day.above);
    pixel = for_target(light * mix(1.0, max(dot(up, to_eye), 0.0), limb_darkening * (1.0 - is_near)), 1.0);
}
