#version 330 core
// The share of an even white sky that is mirrored, for each angle of view (u) and roughness (v).
// It is red times the material's reflectance, plus green.
#include "physical.glsl"
#include "sampling.glsl"
#include "mirrors.glsl"

in vec2 screen_uv;

out vec2 shares;

void main() {
    float seen = screen_uv.x, roughness = screen_uv.y;
    vec3 to_eye = vec3(sqrt(1.0 - seen * seen), 0.0, seen);
    shares = vec2(0.0);
    for (int number = 0; number < SAMPLES; number++) {
        vec3 mirror = mirror_normal(number, roughness);
        float lit = max(reflect(-to_eye, mirror).z, 0.0), cosine = max(dot(to_eye, mirror), 0.0);
        // Cook-Torrance, divided by how often this mirror is picked. The distribution cancels out.
        float share = unhidden(lit, roughness) * unhidden(seen, roughness) * cosine / (mirror.z * seen);
        float grazing = fresnel(cosine, vec3(0.0)).r;
        shares += share * vec2(1.0 - grazing, grazing) / float(SAMPLES);
    }
}
