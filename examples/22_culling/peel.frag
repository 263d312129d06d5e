#version 330 core
#include "light.glsl"

in vec3 world_normal;
in vec2 map_uv;

uniform sampler2D map;
uniform float gap;

out vec4 pixel;

const vec3 SUN = vec3(-0.48, 0.36, 0.8);
const vec3 LINING = vec3(0.9, 0.25, 0.04);

void main() {
    vec3 paint = gl_FrontFacing ? texture(map, map_uv).rgb + vec3(0.0, 0.03, 0.12) : LINING;
    // A spiral is cut away, so that we can look inside.
    if (fract(5.0 * map_uv.y + map_uv.x) < gap) {
        discard;
    }
    // The normals point outwards, so the inside needs them turned round.
    vec3 normal = normalize(gl_FrontFacing ? world_normal : -world_normal);
    pixel = vec4(to_srgb(paint * (0.08 + lambert(normal, SUN))), 1.0);
}
