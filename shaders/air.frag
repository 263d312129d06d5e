#version 330 core
// The glow of the air, which depends on how close to the ground the line of sight passes.

#include "light.glsl"

in vec3 point;
flat in float ground;

out vec4 pixel;

void main() {
    vec3 sight = normalize(point - eye);
    vec3 closest = eye - sight * dot(eye, sight);
    float depth = clamp(1.0 - (length(closest) - ground) / AIR_DEPTH, 0.0, 1.0);
    float cover = depth * depth * depth;
    pixel = vec4(to_srgb(air_light(normalize(closest)) * 0.9), 0.6) * cover;
}
