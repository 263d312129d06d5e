#version 330 core
#include "light.glsl"

in vec3 world_position;
in vec3 world_normal;
in vec2 map_uv;

uniform sampler2D diffuse_map, specular_map, emission_map;
uniform vec3 eye, sun;
uniform float shine, cities;

out vec4 pixel;

const vec3 AMBIENT = vec3(0.06, 0.08, 0.14);
const vec3 GLINT = vec3(1.0, 0.9, 0.7);
const vec3 AIR = vec3(0.25, 0.5, 1.0);

void main() {
    vec3 normal = normalize(world_normal), to_eye = normalize(eye - world_position);
    float daylight = lambert(normal, sun);

    vec3 diffuse = texture(diffuse_map, map_uv).rgb * (AMBIENT + 1.6 * daylight);
    float is_sea = texture(specular_map, map_uv).r;
    vec3 specular = GLINT * shine * is_sea * blinn_phong(normal, sun, to_eye, 70.0);
    float darkness = 1.0 - smoothstep(0.0, 0.25, daylight);
    vec3 emission = texture(emission_map, map_uv).rgb * cities * darkness;

    // Near the outline we look through the most air.
    vec3 haze = AIR * sqrt(daylight) * (0.12 + pow(max(1.0 - lambert(normal, to_eye), 0.0), 3.0));
    pixel = vec4(diffuse + specular + emission + haze, 1.0);
}
