// Noise for what is finer than a patch. Its mipmaps fade it out with distance. See src/planet/grain.rs.

uniform sampler3D grain;
uniform vec3 eye_in_grain;
uniform float closeness;  // 0 where patches take over from the sphere, and soon 1

// Its slope and its value, each from -1 to 1. It repeats 64 x `repeats` times to a radius, which must be a whole number.
vec4 grain_at(vec3 point, float repeats, float drift) {
    return texture(grain, point * 64.0 * repeats + drift) * 2.0 - 1.0;
}
