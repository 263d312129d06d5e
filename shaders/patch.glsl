// The ground at one pixel of a patch.

in Place {
    centroid vec3 from_eye;
    centroid vec4 across;
    vec3 x_slope, y_slope;
    centroid float parents_share;
} place;

// The height above the sea, its slopes along the two sides, and then water if positive, or a gully if negative.
uniform sampler2D own_texels, parent_texels;

uniform float wave_drift;

struct Ground {
    float height;
    vec3 normal;
    vec4 colour;   // as from `ground_colour`
    float water;   // 1 on the sea, a lake or a river
    vec3 ripples;  // the slope of the grain, which will do for waves
};

vec4 texel_at(sampler2D texels, vec2 across) {
    const float TEXELS = 128.0;
    return textureLod(texels, (across * TEXELS + 0.5) / (TEXELS + 1.0), 0.0);
}

vec4 blended_texel() {
    vec4 across = place.across;
#ifdef FINE
    // Seen at a slant, a pixel covers a strip of texels. Two samples along it keep that from sparkling.
    vec4 x = dFdx(across), y = dFdy(across), step = 0.25 * (dot(x, x) > dot(y, y) ? x : y);
    vec4 own = texel_at(own_texels, across.xy + step.xy) + texel_at(own_texels, across.xy - step.xy);
    vec4 parents = texel_at(parent_texels, across.zw + step.zw) + texel_at(parent_texels, across.zw - step.zw);
    return mix(own, parents, place.parents_share) / 2.0;
#else
    return mix(texel_at(own_texels, across.xy), texel_at(parent_texels, across.zw), place.parents_share);
#endif
}

// Bare rock where it is too steep for soil or snow, pale scree in the gullies there, and sand by the sea.
vec3 with_rock_and_sand(vec3 colour, float steepness, float gully, float above_sea, float mottle) {
#ifdef WEATHER
    const vec3 ROCK = vec3(0.40, 0.36, 0.33), SCREE = vec3(0.60, 0.56, 0.50), SAND = vec3(0.80, 0.73, 0.57);
    const float BEACH = 0.00035;
    float is_snow = smoothstep(0.7, 0.85, colour.b), bare = smoothstep(0.5, 0.72, steepness + 0.25 * mottle - 0.3 * is_snow * gully);
    vec3 rock = mix(ROCK, colour, 0.25 * (1.0 - is_snow)) * (1.0 + 0.45 * mottle);
    colour = mix(colour, SCREE, (1.0 - is_snow) * smoothstep(0.2, 0.5, steepness) * smoothstep(0.55, 0.8, gully));
    float is_sand = (1.0 - is_snow) * smoothstep(BEACH, 0.6 * BEACH, above_sea + BEACH * mottle);
    return mix(mix(colour, rock, bare), SAND, is_sand);
#else
    return colour * (1.0 + 0.25 * smoothstep(0.3, 0.8, steepness + 0.25 * mottle));
#endif
}

Ground ground_here(vec3 up, vec2 uv, vec3 marks) {
    vec4 texel = blended_texel();
    vec3 point = eye_in_grain + place.from_eye;
    float height = texel.x + sea, gully = max(-texel.w, 0.0), distance = length(place.from_eye);
    float is_sea = smoothstep(0.0, -fwidth(texel.x) - 1e-9, texel.x), water = max(texel.w, is_sea);

#ifdef FINE
    // Each scale shifts the next, so that no two repeats are alike.
    vec4 coarse = grain_at(point, 3.0, vec3(0.0)), fine = grain_at(point, 29.0, 0.3 * coarse.www);
    fine += 0.8 * grain_at(point, 251.0, 0.2 * fine.www);
#else
    vec4 coarse = vec4(0.0), fine = grain_at(point, 29.0, vec3(water * wave_drift));
#endif
    // From orbit, slopes are lit as if they were steeper. Nearby they are steep enough.
    vec3 rise = relief * (texel.y * place.x_slope + texel.z * place.y_slope);
    float steepness = length(rise), exaggeration = mix(1.0, steepening, smoothstep(0.0, 0.3, distance));
    vec3 bumps = (fine.xyz - up * dot(fine.xyz, up)) * min(0.1 + 0.5 * steepness, 0.4) * min(200.0 * relief, 1.0) * (1.0 - water);
    vec3 normal = normalize(up * (1.0 + relief * max(height, sea)) - exaggeration * rise * (1.0 - water) - bumps);

    float mottle = closeness * (0.7 * coarse.w + 0.6 * fine.w);
    marks.z = max(texel.w, 0.0);
#ifdef WEATHER
    // Plants thrive in gullies, and snow lasts there.
    marks.xy += closeness * (1.0 - is_sea) * vec2(0.13 * mottle + 0.1 * gully, 0.03 * mottle + 0.04 * steepness - 0.05 * gully);
    marks.x = min(marks.x, 0.6);
#elif defined(MARKED)
    marks.x += 0.07 * mottle;
#endif
    vec4 colour = ground_colour(uv, height, marks, fwidth(texel.x));
#ifdef MARKED
    float is_near = smoothstep(0.25, 0.05, distance) * (1.0 - water);
    colour.rgb = mix(colour.rgb, with_rock_and_sand(colour.rgb, steepness, gully, texel.x, mottle), is_near);
#endif
    return Ground(height, normal, colour, water, fine.xyz);
}
