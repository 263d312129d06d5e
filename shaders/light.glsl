// What the ground and the air share: the sRGB curve, and the light in the air.

// How far the air reaches above the sea.
const float AIR_DEPTH = 0.09;

// Light adds up in linear values, and screens expect sRGB. Not every window can convert, so
// the shaders do. These fitted polynomials are within about one step in 255 of the true curves,
// and cost a software driver far less than pow().
vec3 to_linear(vec3 srgb) {
    return srgb * (srgb * (srgb * 0.3239 + 0.6679) + 0.0097) + min(0.05 * srgb, 0.0019);
}

vec3 to_srgb(vec3 linear) {
    vec3 root = sqrt(linear);
    return min(12.92 * linear, max(0.8196 * root + 0.3103 * sqrt(root) - 0.0508 * linear - 0.0796, 0.04));
}

const vec3 DUSK = vec3(0.55, 0.3, 0.3);

// The light that air of some colour scatters, by the cosine of the sun's angle from overhead. This
// imitates Rayleigh scattering: low sunlight has lost its blue on the way, so dusk is redder.
vec3 scattered_light(vec3 colour, float sun_height) {
    vec3 at_dusk = DUSK * max(colour.r, max(colour.g, colour.b));
    float daylight = smoothstep(-0.3, 0.55, sun_height);
    return mix(at_dusk, colour, smoothstep(-0.4, 0.05, sun_height)) * daylight;
}
