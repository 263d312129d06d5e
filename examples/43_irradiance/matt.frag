#version 330 core
#include "light.glsl"

in vec3 world_normal;
in vec3 vertex_colour;

uniform samplerCube irradiance;

out vec4 pixel;

void main() {
    // There is no light in this shader but the one texel.
    vec3 light = vertex_colour * texture(irradiance, world_normal).rgb;
    pixel = vec4(to_srgb(tone_map(light)), 1.0);
}
