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
#include "shading.glsl"

in Vertex {
    vec3 direction;
    vec3 colour;
    vec2 uv;
} vertex;

out vec4 pixel;

void main() {
    vec3 up = normalize(vertex.direction);
    vec2 uv = map_coordinates(up);
    float height = height_at(uv);
    vec3 normal = normal_at(up, uv, height);
    vec3 marks = marks_at(uv);
    vec4 ground = ground_colour(uv, height, marks, fwidth(height));
#ifdef RIVERS
    normal = normalize(mix(normal, up, marks.z));
#endif
    vec3 albedo = to_linear(ground.rgb);

    float radius = 1.0 + relief * max(height, sea), sun_height = dot(up, sun);
    vec3 point = up * radius, to_eye = normalize(eye - point);
    float facing = clamp(dot(up, to_eye), 0.0, 1.0);
    Daylight day = daylight_at(up, radius);

    float shade = 1.0, level = cloud_level(marks.x);
#if defined(CLOUDS) && defined(FINE)
    float cloud = cloud_at(cloud_towards(up, uv, to_eye), level);
    // From that cloud, one more step towards the sun.
    float sunward = cloud_at(cloud_towards(up, cloud_towards(up, uv, to_eye), sun), level);
    shade = under_cloud(cloud_at(cloud_towards(up, uv, sun), level));
#elif defined(CLOUDS)
    float cloud = cloud_at(uv, level), sunward = cloud;
#endif

    vec3 light = albedo * (day.sun * shade * diffuse(normal, to_eye) + day.sky);
#ifdef SHINE
    vec3 glinting = day.sun * shade * glint(normal, to_eye, 1.0) * step(0.0, sun_height);
    light += ground.a * mix(shine(albedo, glinting, facing), albedo * LAVA_BRIGHTNESS, glow);
#endif

#ifdef CLOUDS
    light = mix(light, lit_cloud(cloud, sunward, sun_height, day.sun, day.sky), cloud_opacity(cloud));
#endif

#ifdef AIR
    // The line of sight ends here, short of the point where it would be lowest.
    vec3 haze = vec3(0.0), clear = vec3(1.0);
    float end = -max(dot(point, to_eye), 0.0);
    scatter(own_air(), point + to_eye * end, -to_eye, end - distance(eye, point), end, sun, haze, clear);
    light = (light * clear + haze * day.above) * mix(1.0, facing, limb_darkening);
#endif

    pixel = for_target(light, 1.0);
}
