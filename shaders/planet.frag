#version 330 core
// A lit planet. Height, normal and colour are worked out here for each pixel, so the detail does
// not depend on the triangles. BARE leaves out what plain rock has no use for.

#include "planet.glsl"
#include "heights.glsl"
#include "palette.glsl"
#include "light.glsl"

in Vertex {
    vec3 direction;
    vec3 colour;
    vec2 uv;
} vertex;

out vec4 pixel;

const vec3 SUNLIGHT = vec3(1.3, 1.24, 1.14);
const vec3 STARLIGHT = vec3(0.02, 0.026, 0.045);

// Glass carries some light round to its dark side, and mirrors a faint sky at its rim.
const float LIGHT_IN_GLASS = 0.09;
const vec3 SKY_IN_GLASS = vec3(0.2, 0.23, 0.3);
const float LAVA_BRIGHTNESS = 1.15;

// 1 by day and 0 by night, whatever the slope. No mountain catches the sun on the night side.
float daylight(vec3 up) {
    return smoothstep(-0.14, 0.2, dot(up, sun));
}

// Lambert's diffuse light (lesson 9), wrapped a little past the terminator as air would carry it.
float wrapped_lambert(vec3 normal) {
    const float WRAP = 0.08;
    return max(mix(dot(normal, sun), 1.0, WRAP), 0.0);
}

// A Blinn-Phong highlight (lesson 10), from the cosine between the normal and the halfway
// direction. This bell is like pow(cosine, 2 * shininess), and cheaper.
float highlight(float cosine, float shininess) {
    float bell = 1.0 / (1.0 + (1.0 - cosine) * shininess);
    return bell * bell;
}

// The sun on waves, which is a little dimmer over deep water.
float glint_on_waves(float cosine, float height) {
    const float STRENGTH = 0.55, SHININESS = 260.0;
    return STRENGTH * highlight(cosine, SHININESS) * (1.0 + 0.5 * height);
}

// The sun on glass: a sharp image of its disc, in a faint sheen.
float glint_on_glass(float cosine) {
    const float DISC_EDGE = 0.9972, DISC_CORE = 0.9992, SHEEN = 0.12, SHEEN_SHININESS = 25.0;
    return smoothstep(DISC_EDGE, DISC_CORE, cosine) + SHEEN * highlight(cosine, SHEEN_SHININESS);
}

// Fresnel's effect (lesson 42): a surface mirrors more where it is seen edge-on, and `grazing` is 1.
float fresnel(float grazing) {
    return grazing * grazing * grazing;
}

// How much air the eye looks through: little from above, and much towards the rim.
float air_in_the_way(float grazing) {
    const float FROM_ABOVE = 0.015, AT_A_SLANT = 0.08, AT_THE_RIM = 0.8;
    return FROM_ABOVE + AT_A_SLANT * grazing + AT_THE_RIM * fresnel(grazing) * grazing;
}

// Tone mapping (lesson 38), for the brightest parts alone: snow nears white, and keeps its shape.
vec3 tone_map(vec3 light) {
    return light / max(vec3(1.0), 0.6 + 0.65 * light);
}

void main() {
    vec3 up = normalize(vertex.direction);
    vec2 uv = map_coordinates(up);
    float height = height_at(uv);
    vec3 normal = normal_at(up, uv, height);
    vec4 ground = ground_colour(uv, height, far_height_at(uv), fwidth(height));
    vec3 albedo = to_linear(ground.rgb);

    vec3 sunlight = SUNLIGHT * daylight(up);
    vec3 light = albedo * (sunlight * wrapped_lambert(normal) + STARLIGHT + LIGHT_IN_GLASS * polish);

#ifndef BARE
    float shine = ground.a;
    light = mix(light, albedo * LAVA_BRIGHTNESS, glow * shine);

    vec3 to_eye = normalize(eye - up);
    float grazing = 1.0 - clamp(dot(up, to_eye), 0.0, 1.0);
    float cosine = dot(normal, normalize(sun + to_eye));
    float glint = mix(glint_on_waves(cosine, height), glint_on_glass(cosine), polish);
    light += shine * (1.0 - glow) * (sunlight * glint + SKY_IN_GLASS * polish * fresnel(grazing));

    light += scattered_light(air, dot(up, sun)) * air_in_the_way(grazing);
#endif

    pixel = vec4(to_srgb(tone_map(light)), 1.0);
}
