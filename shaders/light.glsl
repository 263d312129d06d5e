// Linear light, and how it becomes a pixel.

const vec3 SUNLIGHT = vec3(1.9, 1.9, 1.9);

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

// Tone mapping (lesson 38). As on film, the toe deepens the shadows, and bright light nears white and keeps its shape.
vec3 tone_map(vec3 light) {
    const float TOE = 0.05;
    light *= (light + 0.45 * TOE) / (light + TOE);
    return light * inversesqrt(1.0 + light * light);
}

uniform vec3 backdrop;  // in sRGB, if it is a plain colour

// A premultiplied pixel. Blending adds sRGB values where it should add light, so this works out the
// true sum with the backdrop, and takes away what blending will put back.
vec4 encode(vec3 light, float cover) {
    vec3 behind = (1.0 - cover) * to_linear(backdrop);
    return vec4(max(to_srgb(tone_map(light) + behind) - (1.0 - cover) * to_srgb(to_linear(backdrop)), 0.0), cover);
}

// A float target takes the light as it is, and develop.frag does the rest.
uniform bool is_linear;

vec4 for_target(vec3 light, float cover) {
    return is_linear ? vec4(light, cover) : encode(light, cover);
}
