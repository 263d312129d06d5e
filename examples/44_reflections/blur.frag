#version 330 core
// What a surface of one roughness mirrors, when it is seen head-on.
#include "physical.glsl"
#include "sampling.glsl"
#include "mirrors.glsl"

in vec3 direction;

uniform samplerCube surroundings;
uniform float roughness;

out vec4 light;

// The mipmap whose texels are as large as the patch of sky that one sample stands for.
float level_for(vec3 mirror) {
    float patch_area = 4.0 / (float(SAMPLES) * distribution(mirror.z, max(roughness, 0.05)));
    float side = float(textureSize(surroundings, 0).x), texel_area = 4.0 * PI / (6.0 * side * side);
    return 0.5 * log2(patch_area / texel_area) + 1.0;
}

void main() {
    mat3 axes = axes_around(normalize(direction));
    vec4 sum = vec4(0.0);
    for (int number = 0; number < (roughness > 0.0 ? SAMPLES : 1); number++) {
        vec3 mirror = mirror_normal(number, roughness);
        vec3 to_light = reflect(vec3(0.0, 0.0, -1.0), mirror);
        vec3 seen = textureLod(surroundings, axes * to_light, level_for(mirror)).rgb;
        sum += vec4(seen, 1.0) * max(to_light.z, 0.0);
    }
    light = sum / sum.a;
}
