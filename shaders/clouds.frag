#version 330 core
// The shell of clouds around a planet that is near. Each pixel finds where its ray meets that, and
// takes that depth, so the mountains in front hide it.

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
#include "ray.glsl"

in vec2 uv;

uniform mat4 to_clip;

out vec4 pixel;

void main() {
    vec3 sight = normalize(ray_through(to_clip, 2.0 * uv - 1.0));
    float distance = to_clouds(eye, sight);
    vec3 point = eye + sight * max(distance, 0.0), up = normalize(point);
    float level = cloud_level(marks_at(map_coordinates(up)).x), sun_height = dot(up, sun);
    float depth = billowing_cloud(point, level), sunward = depth;
#ifdef FINE
    float stride = mix(0.1, 1.0, smoothstep(0.0, 0.5, distance)) * CLOUD_HEIGHT / (abs(sun_height) + 0.12);
    sunward = billowing_cloud(point + (sun - up * sun_height) * stride, level);
#endif
    Daylight day = daylight_at(up, cloud_radius());
    vec3 light = lit_cloud(depth, sunward, sun_height, day.sun, day.sky);
    if (dot(sight, up) > 0.0) {
        // From below, a thick one is grey, and a thin one glows where the sun is behind it.
        const float DARKEST = 0.3, SILVER_LINING = 1.2;
        float through = 1.0 - cloud_opacity(0.4 * depth);
        light = light * mix(DARKEST, 1.0, through) + SILVER_LINING * day.sun * through * highlight(dot(sight, sun), 6.0);
    }
    // They thin out around a camera that passes through.
    float cover = cloud_opacity(depth) * smoothstep(0.0, 0.0015, distance);
    pixel = for_target(through_air(light, eye, sight, max(distance, 0.0), day.above), 1.0) * cover;
    vec4 clip = to_clip * vec4(sight * max(distance, 1e-6), 1.0);
    gl_FragDepth = 0.5 + 0.5 * clip.z / clip.w;
}
