#version 330 core
#include "light.glsl"

in vec3 world_position;
in vec3 sphere_normal;

uniform bool true_normals;

out vec4 pixel;

const vec3 SUN = vec3(-0.72, 0.42, 0.55);
const vec3 ROCK = vec3(0.75, 0.5, 0.32);

void main() {
    // The steps to the next pixel across and the next one up both lie in the surface.
    vec3 surface_normal = cross(dFdx(world_position), dFdy(world_position));
    vec3 normal = normalize(true_normals ? surface_normal : sphere_normal);
    pixel = vec4(to_srgb(ROCK * (0.015 + lambert(normal, SUN))), 1.0);
}
