// The colour of the ground, in sRGB, with its shine in alpha. The screen and the exported colour
// maps both come from here.

uniform sampler2D colours;

// Climate picks the row of the table. In belts it runs from 0, at the equator, to 1 at the poles.
// Where it is marked, 0 is desert, 0.5 is forest, 0.75 is tundra and 1 is ice.
const float ICE_ROW = 0.86;

float climate_at(vec2 uv, float height, float elevation, vec3 marks) {
#if defined(WEATHER)
    const float COLDEST = -20.0, WARMEST = 45.0;  // as in markings.rs
    const float ROWS_A_DEGREE = 0.03, GREENER_A_DEGREE = 0.008, BARE_IF_DRY = 0.35, TREE_LINE = 3.0, MILD = 13.0;
    // High ground is colder, so less of its rain dries up.
    float cooling = chill * max(height - shore, 0.0), warmth = mix(COLDEST, WARMEST, marks.y) - cooling;
    float plants = min(marks.x + GREENER_A_DEGREE * cooling, max(marks.x, 0.5));
    // Where little falls, it takes more cold for ice to build up.
    float ice = ICE_ROW - ROWS_A_DEGREE * warmth - BARE_IF_DRY * max(0.45 - marks.x, 0.0);
    return mix(ice, plants, smoothstep(TREE_LINE, MILD, warmth));
#elif defined(MARKED)
    return marks.x;
#elif defined(NO_BELTS)
    return 0.5;
#else
    // Belts follow latitude and altitude, and noise frays them.
    const float CHILL_OF_PEAKS = 0.25, CHILL_OF_ALL = 0.03;
    return abs(uv.y * 2.0 - 1.0) + (2.0 * marks.x - 1.0) * fraying + max(elevation, 0.0) * CHILL_OF_PEAKS + CHILL_OF_ALL;
#endif
}

vec3 map_colour(vec2 uv) {
    vec3 colour = textureLod(colours, uv, colours_level).rgb;
#ifdef CLOSE
    // Blending four texels shows their squares. A cubic B-spline blends sixteen, and takes only four samples.
    vec2 size = vec2(textureSize(colours, int(colours_level))), texel = uv * size - 0.5, t = fract(texel), s = 1.0 - t;
    vec2 first = s * s * s / 6.0, second = 2.0 / 3.0 - t * t * (1.0 - 0.5 * t), last = t * t * t / 6.0, low = first + second;
    vec4 at = (floor(texel).xyxy + vec4(second / low - 0.5, last / (1.0 - low) + 1.5)) / size.xyxy;
    vec3 above = mix(textureLod(colours, at.zy, colours_level), textureLod(colours, at.xy, colours_level), low.x).rgb;
    vec3 below = mix(textureLod(colours, at.zw, colours_level), textureLod(colours, at.xw, colours_level), low.x).rgb;
    colour = mix(colour, mix(below, above, low.y), closeness);
#endif
    return colour;
}

// `marks` come from `marks_at`, and `blur` is how much the height changes across this pixel.
vec4 ground_colour(vec2 uv, float height, vec3 marks, float blur) {
#ifdef TEXTURED
    vec4 ground = vec4(map_colour(uv), 0.0);
    float thawed = 1.0;
#else
    float above = height - shore;
    float elevation = above / max(above < 0.0 ? shore - deepest : 1.0 - shore, 1e-5);

    // Sea meets land between the table's two middle texels. Crossing that gap within one pixel
    // keeps the coast crisp at any size, and free of jagged steps.
    const float HALF_TEXEL = 0.5 / 1024.0;
    float side = clamp(2.0 * above / max(blur, 1e-6), -1.0, 1.0);
    float column = 0.5 + elevation * (0.5 - 2.0 * HALF_TEXEL) + side * HALF_TEXEL;

    float climate = climate_at(uv, height, elevation, marks), thawed = smoothstep(ICE_ROW, ICE_ROW - 0.06, climate);
    vec4 ground = textureLod(colours, vec2(column, climate), 0.0);
#endif

#ifdef RIVERS
    ground = mix(ground, vec4(water_colour, 1.0), marks.z * thawed * step(sea, height));
#endif
#ifndef TEXTURED
    ground.rgb = clamp(mat3(tint) * ground.rgb, 0.0, 1.0);
#endif
    return ground;
}
