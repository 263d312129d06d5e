// Noise for what is finer than a patch. Its mipmaps fade it out with distance. See src/planet/grain.rs.

uniform sampler3D grain;
uniform vec3 eye_in_grain;

// Its slope and its value, each from -1 to 1. It repeats 64 x `repeats` times to a radius, which must be a
// whole number. It fades before a repeat is so small that the eye would see a pattern.
vec4 grain_at(vec3 point, float repeats, vec3 shift) {
    vec3 place = point * 64.0 * repeats;
    float pixel = min(length(dFdx(place)), length(dFdy(place)));
    return (texture(grain, place + shift) * 2.0 - 1.0) * smoothstep(0.04, 0.008, pixel);
}
