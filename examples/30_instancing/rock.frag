#version 330 core
#include "light.glsl"

in vec3 world_position;
flat in vec3 colour;

uniform vec3 sun;
uniform float planet_radius;

out vec4 pixel;

void main() {
    // The planet's shadow is a cylinder behind it.
    float from_axis = length(world_position - sun * min(dot(world_position, sun), 0.0));
    float sunshine = smoothstep(0.95, 1.05, from_axis / planet_radius);
    vec3 normal = normalize(cross(dFdx(world_position), dFdy(world_position)));
    pixel = vec4(to_srgb(to_linear(colour) * (0.015 + 1.7 * sunshine * lambert(normal, sun))), 1.0);
}
