// The Cook-Torrance model of a surface as tiny mirrors. From lesson 42.

const float PI = 3.14159265;

// How densely the mirrors face along the halfway direction: the GGX distribution.
float distribution(float normal_dot_halfway, float roughness) {
    float spread = pow(roughness, 4.0);
    float base = normal_dot_halfway * normal_dot_halfway * (spread - 1.0) + 1.0;
    return spread / (PI * base * base);
}

// The share of them that no neighbour hides from one direction: Schlick's form of Smith's term.
float unhidden(float cosine, float roughness) {
    float k = roughness * roughness / 2.0;
    return cosine / mix(cosine, 1.0, k);
}

// The share of light that one mirrors, which grows to 1 at a grazing angle: Schlick's form of Fresnel's term.
vec3 fresnel(float cosine, vec3 head_on) {
    return mix(head_on, vec3(1.0), pow(1.0 - clamp(cosine, 0.0, 1.0), 5.0));
}

// What is mirrored head-on: a metal's own colour, and 4% for anything else.
vec3 reflectance(vec3 colour, float metallic) {
    return mix(vec3(0.04), colour, metallic);
}
