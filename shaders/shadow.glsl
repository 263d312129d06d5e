// Where a point lies in the shadow map. See src/planet/shadow_map.rs.

uniform mat3 to_sun;
uniform vec3 foot;
uniform vec2 shadow_reach;

// From -1 to 1. Distances from the camera's foot go by their logarithm, so a texel grows with its distance.
vec3 in_shadow_map(vec3 from_eye) {
    vec3 place = to_sun * (from_eye - foot);
    float distance = length(place.xy) + 1e-9;
    float squeezed = log(1.0 + distance / shadow_reach.x) / log(1.0 + shadow_reach.y / shadow_reach.x);
    return vec3(place.xy * squeezed / distance, -place.z / shadow_reach.y);
}

#ifdef SHADOW_MAP

uniform sampler2DShadow shadows;
uniform vec4 square;  // as in patch.vert

// The share of the sun that the mountains leave.
float past_mountains(vec3 from_eye, vec3 normal) {
    // The point is lifted by about a texel, or the ground would shade itself in stripes. A large triangle
    // needs more, since the map bends what is straight.
    const float OF_THE_TEXEL = 0.007, OF_THE_TRIANGLE = 0.002, CELLS = 32.0;
    float spread = shadow_reach.x + length((to_sun * (from_eye - foot)).xy), cell = square.z / CELLS;
    float lift = OF_THE_TEXEL * spread + OF_THE_TRIANGLE * length(from_eye) + min(cell * cell / spread, cell);
    vec3 place = 0.5 + 0.5 * in_shadow_map(from_eye + normal * lift);
    vec2 step = vec2(0.7, -0.3) / vec2(textureSize(shadows, 0));
    float sum = texture(shadows, place + vec3(step, 0.0)) + texture(shadows, place - vec3(step, 0.0))
        + texture(shadows, place + vec3(-step.y, step.x, 0.0)) + texture(shadows, place + vec3(step.y, -step.x, 0.0));
    return max(sum / 4.0, smoothstep(0.9, 1.0, length(2.0 * place - 1.0)));
}

#endif
