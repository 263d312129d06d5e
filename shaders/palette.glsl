// The colour of the ground, in sRGB, with its shine in alpha. The screen and the exported colour
// maps both come from here.

uniform sampler2D colours;

#ifdef TEXTURED

vec4 ground_colour(vec2 uv, float height, float weather, float blur) {
    return vec4(textureLod(colours, uv, colours_level).rgb, 0.0);
}

#else

// Climate runs from 0, at the equator, to 1 at the poles.
const float CHILL_OF_PEAKS = 0.25, CHILL_OF_ALL = 0.03;

// `blur` is how much the height changes across this pixel.
vec4 ground_colour(vec2 uv, float height, float weather, float blur) {
    float above = height - shore;
    float elevation = above / max(above < 0.0 ? shore - deepest : 1.0 - shore, 1e-5);

    // Sea meets land between the table's two middle texels. Crossing that gap within one pixel
    // keeps the coast crisp at any size, and free of jagged steps.
    const float HALF_TEXEL = 0.5 / 1024.0;
    float side = clamp(2.0 * above / max(blur, 1e-6), -1.0, 1.0);
    float column = 0.5 + elevation * (0.5 - 2.0 * HALF_TEXEL) + side * HALF_TEXEL;

#if defined(MARKED)
    float climate = 0.5 + 0.5 * weather;
#elif defined(NO_BELTS)
    float climate = 0.5;
#else
    // Climate follows latitude and altitude, and the weather frays its belts.
    float climate = abs(uv.y * 2.0 - 1.0) + weather * fraying + max(elevation, 0.0) * CHILL_OF_PEAKS + CHILL_OF_ALL;
#endif

    vec4 ground = textureLod(colours, vec2(column, climate), 0.0);
    return vec4(clamp(mat3(tint) * ground.rgb, 0.0, 1.0), ground.a);
}

#endif
