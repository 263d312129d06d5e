#version 330 core
#include "asteroid_belt.glsl"

in vec3 point;
flat in vec3 colour;

out vec4 pixel;

void main() {
    // The planet's shadow is a cylinder behind it.
    float from_axis = length(point - sun * min(dot(point, sun), 0.0));
    float sunshine = smoothstep(0.95, 1.05, from_axis / PLANET_RADIUS);
    pixel = lit(colour, cross(dFdx(point), dFdy(point)), sunshine);
}
