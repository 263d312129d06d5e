#version 330 core
// Shows an sRGB cube map. From lesson 27.
#include "light.glsl"

in vec3 direction;

uniform samplerCube sky;

out vec4 pixel;

void main() {
    pixel = vec4(to_srgb(texture(sky, direction).rgb), 1.0);
}
