const int SAMPLES = 96;

// The normal of one of the surface's tiny mirrors, in its own axes. They are spread as GGX has
// them: the even spread of `cosine_sample`, with every slope scaled by the roughness squared.
vec3 mirror_normal(int number, float roughness) {
    vec3 even = cosine_sample(number, SAMPLES);
    return normalize(vec3(even.xy * roughness * roughness, even.z));
}
