#version 330 core
#include "light.glsl"

in vec2 map_uv;
flat in vec3 normal;
flat in float heat;

uniform sampler2D map;

out vec4 pixel;

const vec3 SUN = vec3(-0.36, 0.48, 0.8);
const vec3 EMBER = vec3(1.0, 0.18, 0.02);

void main() {
    vec3 outside = (texture(map, map_uv).rgb + vec3(0.0, 0.02, 0.08)) * (0.1 + lambert(normal, SUN));
    pixel = vec4(to_srgb(gl_FrontFacing ? outside + 0.5 * heat * EMBER : EMBER), 1.0);
}
