#version 330 core
// A lit planet. Height, normal and colour are worked out here for each pixel, so the detail does
// not depend on the triangles. BARE leaves out what plain rock has no use for.

#include "heights.glsl"
#include "palette.glsl"
#include "light.glsl"

in Vertex {
    vec3 direction;
    vec3 colour;
    vec2 uv;
} vertex;

out vec4 pixel;

const vec3 SUNLIGHT = vec3(1.3, 1.24, 1.14);
const vec3 STARLIGHT = vec3(0.02, 0.026, 0.045);

// A bell of height 1 around cosine = 1, like pow(cosine, sharpness) and cheaper.
float lobe(float cosine, float sharpness) {
    float bell = 1.0 / (1.0 + (1.0 - cosine) * sharpness);
    return bell * bell;
}

void main() {
    float polish = finish.x;
    float glow = finish.y;
    vec3 up = normalize(vertex.direction);
    vec2 uv = map_coordinates(up);
    float height = height_at(uv);
    vec3 normal = normal_at(up, uv, height);
    vec4 ground = ground_colour(uv, height, far_height_at(uv), fwidth(height));
    vec3 albedo = to_linear(ground.rgb);

    // Light wraps a little past the terminator, and no slope catches the sun on the night side.
    float day = smoothstep(-0.14, 0.2, dot(up, sun));
    float sunlit = max(dot(normal, sun) * 0.92 + 0.08, 0.0) * day;
    vec3 light = albedo * (SUNLIGHT * sunlit + STARLIGHT + 0.09 * polish);

#ifndef BARE
    light = mix(light, albedo * 1.15, glow * ground.a);

    // Shiny ground mirrors the sun, and more of everything at a grazing angle.
    vec3 to_eye = normalize(eye - up);
    float grazing = 1.0 - clamp(dot(up, to_eye), 0.0, 1.0);
    float rim = grazing * grazing * grazing;
    float mirrored = dot(normal, normalize(sun + to_eye));
    float glint = mix(0.55 * lobe(mirrored, 260.0) * (1.0 + 0.5 * height), 0.12 * lobe(mirrored, 25.0) + smoothstep(0.9972, 0.9992, mirrored), polish);
    light += ground.a * (1.0 - glow) * (SUNLIGHT * glint * day + polish * rim * vec3(0.2, 0.23, 0.3));

    // Towards the rim the eye looks through more air.
    light += air_light(up) * (0.015 + 0.08 * grazing + 0.8 * rim * grazing);
#endif

    // Bright snow rolls off towards white, and keeps its shape.
    light = light / max(vec3(1.0), 0.6 + 0.65 * light);
    pixel = vec4(to_srgb(light), 1.0);
}
