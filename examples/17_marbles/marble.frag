#version 330 core
#include "light.glsl"

in vec3 world_position;
in vec3 world_normal;
in vec3 tint;
in float blended_height;

uniform vec3 eye;

out vec4 pixel;

const vec3 SUN = vec3(-0.6, 0.48, 0.64);

void main() {
    // Low places take the colour buffer's colour, and high ones are white.
    vec3 paint = mix(to_linear(tint) * 1.2 * blended_height, vec3(0.9), smoothstep(0.5, 0.7, blended_height));
    vec3 normal = normalize(world_normal), to_eye = normalize(eye - world_position);
    vec3 light = paint * (0.04 + lambert(normal, SUN)) + blinn_phong(normal, SUN, to_eye, 300.0);
    pixel = vec4(to_srgb(light), 1.0);
}
