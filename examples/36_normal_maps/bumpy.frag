#version 330 core
#include "light.glsl"
#include "tangent_frame.glsl"

in vec3 world_position;
in vec3 world_normal;
in vec2 map_uv;

uniform sampler2D colour_map, normal_map;
uniform vec3 eye, sun;
uniform float strength;
uniform bool has_paint;

out vec4 pixel;

const vec3 AMBIENT = vec3(0.04, 0.05, 0.08);

void main() {
    // A texture holds 0 to 1, and a direction needs -1 to 1.
    vec3 on_map = texture(normal_map, map_uv).rgb * 2.0 - 1.0;
    on_map.xy *= strength;
    mat3 to_world = tangent_frame(world_position, normalize(world_normal), map_uv);
    vec3 normal = normalize(to_world * on_map), to_eye = normalize(eye - world_position);

    vec3 paint = has_paint ? texture(colour_map, map_uv).rgb : vec3(0.5);
    vec3 light = paint * (AMBIENT + 1.2 * lambert(normal, sun)) + 0.6 * blinn_phong(normal, sun, to_eye, 40.0);
    pixel = vec4(to_srgb(light), 1.0);
}
