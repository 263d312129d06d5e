// The functions of light that many lessons use. Every direction must have length 1.

// Diffuse light, from lesson 9.
float lambert(vec3 normal, vec3 to_light) {
    return max(dot(normal, to_light), 0.0);
}

// A highlight, from lesson 10. It fades out where the light leaves the surface.
float blinn_phong(vec3 normal, vec3 to_light, vec3 to_eye, float shininess) {
    vec3 halfway = normalize(to_light + to_eye);
    return pow(max(dot(normal, halfway), 0.0), shininess) * smoothstep(0.0, 0.2, dot(normal, to_light));
}

// From light to what a screen expects, and back, from lesson 13.
vec3 to_srgb(vec3 light) {
    return pow(light, vec3(1.0 / 2.2));
}

vec3 to_linear(vec3 srgb) {
    return pow(srgb, vec3(2.2));
}

// From any amount of light to at most 1, from lesson 38.
vec3 tone_map(vec3 light) {
    return 1.0 - exp(-light);
}
