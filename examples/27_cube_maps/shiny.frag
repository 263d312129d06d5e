#version 330 core
#include "light.glsl"

in vec3 world_position;
in vec3 world_normal;

uniform samplerCube sky;
uniform vec3 eye;
uniform bool is_glass;
uniform float index;  // of refraction

out vec4 pixel;

const vec3 GLASS = vec3(0.75, 0.95, 1.0);

void main() {
    vec3 normal = normalize(world_normal), ray = normalize(world_position - eye);
    vec3 mirrored = texture(sky, reflect(ray, normal)).rgb;
    vec3 bent = GLASS * texture(sky, refract(ray, normal, 1.0 / index)).rgb;
    // Glass too is a mirror, where the ray only grazes it.
    float grazing = pow(1.0 - lambert(normal, -ray), 2.0);
    vec3 light = is_glass ? mix(bent, mirrored + 0.1 * GLASS, 0.08 + 0.92 * grazing) : mirrored;
    pixel = vec4(to_srgb(light), 1.0);
}
