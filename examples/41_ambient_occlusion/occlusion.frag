#version 330 core
#include "sampling.glsl"

in vec2 screen_uv;

uniform sampler2D positions, normals;
uniform mat4 view_projection;
uniform vec3 eye;
uniform float radius;
uniform int samples;

out float openness;

const float BIAS = 0.02;

// 1 if a point seems to be inside something, and 0 if it is in the open.
float buried(vec3 point) {
    vec4 clip = view_projection * vec4(point, 1.0);
    vec4 surface = texture(positions, clip.xy / clip.w * 0.5 + 0.5);
    float cover = distance(eye, point) - distance(eye, surface.xyz);
    // A surface far in front of the point only hides it from the camera.
    return surface.a * step(BIAS, cover) * (1.0 - smoothstep(radius, 2.0 * radius, cover));
}

void main() {
    vec4 position = texture(positions, screen_uv);
    openness = 1.0;
    if (position.a == 0.0) {
        return;
    }
    mat3 axes = axes_around(texture(normals, screen_uv).xyz);
    // The 16 pixels of each 4 x 4 tile take different samples, which the blur puts together.
    ivec2 in_tile = ivec2(gl_FragCoord.xy) % 4;
    for (int count = 0; count < samples; count++) {
        int number = 16 * count + 4 * in_tile.y + in_tile.x;
        // This factor scatters the distances, so that they do not follow the directions.
        float reach = radius * mix(0.1, 1.0, fract(0.7549 * float(number)));
        vec3 point = position.xyz + reach * (axes * cosine_sample(number, 16 * samples));
        openness -= buried(point) / float(samples);
    }
}
