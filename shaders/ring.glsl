// How much dust a ring has at each radius. The ring itself and its shadow both use this.

// Value noise in one dimension, from -1 to 1.
float ringlets(float place) {
    vec2 corners = fract((floor(place) + vec2(0.0, 1.0)) * 0.1031);
    corners *= corners + 33.33;
    corners = fract(corners * corners * 2.0);
    return mix(corners.x, corners.y, smoothstep(0.0, 1.0, fract(place))) * 2.0 - 1.0;
}

// The optical depth, straight through. `blur` is how many radii a pixel covers: what is finer fades out.
float ring_depth(vec4 ring, float radius, float blur, int octaves) {
    float across = (radius - ring.x) / (ring.y - ring.x), soft = blur / (ring.y - ring.x) + 0.0003;
    float bands = 0.0, frequency = 6.0, weight = 0.62;
    for (int octave = 0; octave < octaves; octave++) {
        bands += weight * ringlets(across * frequency + ring.z) * clamp(1.6 - 1.5 * soft * frequency, 0.0, 1.0);
        frequency *= 2.9;
        weight *= 0.94;
    }
    // It is faint inside, ends sharply outside, and a moon has swept one gap clear.
    float gap = smoothstep(0.01, 0.02 + soft, abs(across - 0.55 - 0.2 * fract(ring.z * 0.618)));
    float edges = smoothstep(0.0, 0.04, across) * mix(0.15, 1.0, smoothstep(0.15, 0.3, across)) * smoothstep(0.0, soft, 1.0 - across);
    return 0.5 * exp(1.5 * bands) * edges * mix(0.06, 1.0, gap);
}
