#version 330 core
#include "light.glsl"

in vec3 world_position;
in vec3 vertex_colour;

uniform vec3 glow;

out vec4 pixel;

const vec3 SUN = vec3(0.55, 0.45, 0.7), NEBULA = vec3(-0.8, -0.36, -0.48);

void main() {
    vec3 normal = normalize(cross(dFdx(world_position), dFdy(world_position)));
    vec3 light = vec3(1.6, 1.35, 1.1) * lambert(normal, SUN) + vec3(0.1, 0.25, 0.6) * lambert(normal, NEBULA);
    pixel = vec4(to_srgb(tone_map(vertex_colour * (0.04 + light) + glow)), 1.0);
}
