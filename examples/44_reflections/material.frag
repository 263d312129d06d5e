#version 330 core
#include "physical.glsl"
#include "light.glsl"

in vec3 world_position;
in vec3 world_normal;

uniform samplerCube irradiance, reflections;
uniform sampler2D shares;
uniform float roughest_level;
uniform vec3 eye, colour;
uniform float metallic, roughness;
uniform bool specular;

out vec4 pixel;

void main() {
    vec3 normal = normalize(world_normal), to_eye = normalize(eye - world_position);

    // The split sum: the light that arrives, times the share of it that is mirrored.
    vec3 arriving = textureLod(reflections, reflect(-to_eye, normal), roughness * roughest_level).rgb;
    vec2 table = texture(shares, vec2(dot(normal, to_eye), roughness)).rg;
    vec3 mirrored = reflectance(colour, metallic) * table.x + table.y;

    vec3 diffuse = (1.0 - mirrored) * (1.0 - metallic) * colour * texture(irradiance, normal).rgb;
    vec3 light = diffuse + (specular ? mirrored * arriving : vec3(0.0));
    pixel = vec4(to_srgb(tone_map(light)), 1.0);
}
