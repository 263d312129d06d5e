#version 330 core
#include "physical.glsl"
#include "light.glsl"

const int LIGHTS = 8;

in vec3 world_position;
in vec3 world_normal;

uniform vec3 light_directions[LIGHTS], light_colours[LIGHTS];
uniform vec3 eye, colour;
uniform float metallic, roughness, ambient;

out vec4 pixel;

// The BRDF: the radiance towards the eye, for each unit of light that lands from one direction.
// It is far above 1 in a sharp highlight.
vec3 cook_torrance(vec3 normal, vec3 to_light, vec3 to_eye) {
    vec3 halfway = normalize(to_light + to_eye);
    float lit = max(dot(normal, to_light), 0.001), seen = max(dot(normal, to_eye), 0.001);

    vec3 mirrored = fresnel(dot(halfway, to_eye), reflectance(colour, metallic));
    float facing = distribution(dot(normal, halfway), roughness);
    float in_view = unhidden(lit, roughness) * unhidden(seen, roughness);
    vec3 specular = mirrored * facing * in_view / (4.0 * lit * seen);

    // What is not mirrored goes in. A metal absorbs that, and anything else scatters it.
    vec3 diffuse = (1.0 - mirrored) * (1.0 - metallic) * colour / PI;
    return diffuse + specular;
}

// A stand-in for the surroundings, until lesson 44: bright above a horizon that roughness blurs.
vec3 surroundings(vec3 way, float blur) {
    return ambient * mix(vec3(0.01), vec3(0.42, 0.3, 0.2) * (1.0 - 0.85 * way.y), smoothstep(-blur, blur, way.y));
}

void main() {
    vec3 normal = normalize(world_normal), to_eye = normalize(eye - world_position);
    // The fake sky. Adding the roughness is a trick that takes the bright rim off rough balls.
    vec3 mirrored = fresnel(dot(normal, to_eye) + roughness, reflectance(colour, metallic));
    vec3 light = mirrored * surroundings(reflect(-to_eye, normal), 1.5 * roughness * roughness);
    light += (1.0 - metallic) * colour * surroundings(normal, 1.5);

    for (int number = 0; number < LIGHTS; number++) {
        vec3 to_light = normalize(light_directions[number]);
        light += cook_torrance(normal, to_light, to_eye) * light_colours[number] * lambert(normal, to_light);
    }
    pixel = vec4(to_srgb(tone_map(light)), 1.0);
}
