#version 330 core
// A lit planet. Height, normal and colour are worked out here for each pixel, so the detail does
// not depend on the triangles. passes/ground.rs defines the parts that each planet needs.

#ifndef BELTS
#define NO_BELTS
#endif

#include "planet.glsl"
#include "heights.glsl"
#include "palette.glsl"
#include "light.glsl"
#include "scattering.glsl"
#include "clouds.glsl"
#include "ring.glsl"
#include "eclipse.glsl"

in Vertex {
    vec3 direction;
    vec3 colour;
    vec2 uv;
} vertex;

out vec4 pixel;

const vec3 STARLIGHT = vec3(0.011, 0.013, 0.02);
const float LAVA_BRIGHTNESS = 2.6;

// Lambert's diffuse light (lesson 9). Bare dust sends more light back at a slant (Lommel and
// Seeliger), which is why a full moon looks like a flat disc.
float diffuse(vec3 normal, vec3 to_eye) {
    float lambert = max(dot(normal, sun), 0.0);
#if defined(MARKED) && !defined(AIR)
    return mix(lambert, 1.5 * lambert / (lambert + abs(dot(normal, to_eye)) + 0.1), 0.25) * 0.72;
#else
    return lambert;
#endif
}

// A Blinn-Phong highlight (lesson 10), from the cosine between the normal and the halfway
// direction. This bell is like pow(cosine, 2 * shininess), and cheaper.
float highlight(float cosine, float shininess) {
    float bell = 1.0 / (1.0 + (1.0 - cosine) * shininess);
    return bell * bell;
}

// Fresnel's effect (lesson 42): a surface mirrors more where it is seen edge-on, and `facing` is 0.
float fresnel(float facing) {
    float grazing = 1.0 - facing;
    return 0.03 + 0.97 * grazing * grazing * grazing * grazing * grazing;
}

// The sun on waves is a broad glow. On polished stone it is a sharp image of its disc.
float glint(vec3 normal, vec3 to_eye) {
    const float WAVES = 9.0, WAVES_SHININESS = 70.0, DISC = 60.0, DISC_EDGE = 0.9984, DISC_CORE = 0.9994;
    vec3 halfway = normalize(sun + to_eye);
    float cosine = dot(normal, halfway);
    float image = mix(WAVES * highlight(cosine, WAVES_SHININESS), DISC * smoothstep(DISC_EDGE, DISC_CORE, cosine), polish);
    return image * fresnel(dot(halfway, to_eye));
}

// The share of the sun that its ring and another body leave to be seen from a point.
float unshadowed(vec3 point) {
    float to_ring = -point.y / (sun.y + 1e-6), radius = length(point + sun * to_ring);
    float dust = ring.y > 0.0 && to_ring > 0.0 ? ring_depth(ring, radius, min(fwidth(radius), 0.1) + 0.004, 3) : 0.0;
    return mix(0.04, 1.0, exp(-dust / (abs(sun.y) + 0.25))) * past_eclipser(eclipser, point, sun);
}

void main() {
    vec3 up = normalize(vertex.direction);
    vec2 uv = map_coordinates(up);
    float height = height_at(uv);
    vec3 normal = normal_at(up, uv, height);
    vec4 ground = ground_colour(uv, height, weather_at(uv), fwidth(height));
    vec3 albedo = to_linear(ground.rgb);

    float radius = 1.0 + relief * max(height, sea), sun_height = dot(up, sun);
    vec3 point = up * radius, to_eye = normalize(eye - point);
    float facing = clamp(dot(up, to_eye), 0.0, 1.0);
    vec3 sun_above = SUNLIGHT;
#ifdef SHADOWS
    sun_above *= unshadowed(point);
#endif

#ifdef AIR
    Air sky = Air(EARTHS_DEPTH * air, air_floor, air_height);
    // Blue that the beam has lost partly comes down again: around a high sun, and from the whole sky.
    vec3 sunlight = sun_above * sun_through(sky, radius, mix(1.0, 0.45, smoothstep(0.0, 0.3, sun_height)) * density_at(sky, radius), sun_height);
    vec3 skylight = STARLIGHT + sun_above * 0.4 * extinction(sky) * smoothstep(-0.12, 0.6, sun_height);
#else
    // No mountain catches the sun far into the night.
    vec3 sunlight = sun_above * smoothstep(-0.12, 0.02, sun_height), skylight = STARLIGHT;
#endif

    float shade = 1.0;
#if defined(CLOUDS) && defined(FINE)
    float cloud = cloud_at(cloud_towards(up, uv, to_eye));
    // From that cloud, one more step towards the sun.
    float sunward = cloud_at(cloud_towards(up, cloud_towards(up, uv, to_eye), sun));
    shade -= 0.85 * cloud_opacity(2.0 * cloud_at(cloud_towards(up, uv, sun)));
#elif defined(CLOUDS)
    float cloud = cloud_at(uv), sunward = cloud;
#endif

    vec3 light = albedo * (sunlight * shade * diffuse(normal, to_eye) + skylight);
#ifdef SHINE
    const vec3 SURROUNDINGS = vec3(0.4, 0.44, 0.52);
    vec3 mirrored = sunlight * shade * glint(normal, to_eye) * step(0.0, sun_height) + SURROUNDINGS * polish * fresnel(facing);
    light += ground.a * mix(mirrored + 0.1 * polish * albedo, albedo * LAVA_BRIGHTNESS, glow);
#endif

#ifdef CLOUDS
    // A cloud is brighter where it is thinner towards the sun. Being tall, it catches the sun a little into the night.
    float bulge = (cloud - sunward) / (cloud + sunward + 1.0);
    vec3 cloud_light = CLOUD_ALBEDO * (sunlight * max(0.85 * sun_height + 0.13, 0.0) * (1.0 + 0.55 * bulge) + 1.4 * skylight - STARLIGHT);
    light = mix(light, cloud_light, cloud_opacity(cloud));
#endif

#ifdef AIR
    vec3 haze = vec3(0.0), clear = vec3(1.0);
    float end = -max(dot(point, to_eye), 0.0);
    scatter(sky, point + to_eye * end, -to_eye, end - distance(eye, point), end, sun, haze, clear);
    light = (light * clear + haze * sun_above) * mix(1.0, facing, limb_darkening);
#endif

    pixel = for_target(light, 1.0);
}
