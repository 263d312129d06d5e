#version 330 core
// Paints the environment: into a cube map as it is, or with `for_screen` as the background.
#include "environment.glsl"
#include "light.glsl"

in vec3 direction;

uniform bool for_screen = false;

out vec4 pixel;

void main() {
    vec3 light = environment(normalize(direction));
    pixel = vec4(for_screen ? to_srgb(tone_map(light)) : light, 1.0);
}
