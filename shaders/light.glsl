// What the ground and the air share: the sun, the eye, and the sRGB curve.
// Everything is in the marble's own axes, where it is a unit sphere at the origin.

uniform vec3 eye;
uniform vec3 sun;
uniform vec3 air;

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

// The light that the air scatters above a point: its own colour by day, redder towards dusk.
vec3 air_light(vec3 up) {
    float noon = dot(up, sun);
    vec3 dusk = vec3(0.55, 0.3, 0.3) * max(air.r, max(air.g, air.b));
    return mix(dusk, air, smoothstep(-0.4, 0.05, noon)) * smoothstep(-0.3, 0.55, noon);
}
