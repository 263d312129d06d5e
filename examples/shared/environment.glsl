// The light that arrives from each direction, on a desert moon of a giant planet. For lessons 43 and 44.

uniform vec3 sun;  // the direction towards it

const vec3 ZENITH = vec3(0.01, 0.07, 0.3), HORIZON = vec3(1.5, 0.85, 0.42), SUNLIGHT = vec3(1.0, 0.72, 0.42);
const vec3 SAND = vec3(0.2, 0.06, 0.025), GIANT = vec3(0.9, 0.75, 0.6);
const vec3 TO_GIANT = vec3(0.42, 0.3, -0.856);

vec3 open_sky(vec3 way) {
    float from_sun = distance(way, sun);
    vec3 air = mix(ZENITH, HORIZON, exp(-7.0 * max(way.y, 0.0)));
    vec3 light = air + SUNLIGHT * (1.5 * exp(-5.0 * from_sun) + 330.0 * (1.0 - smoothstep(0.07, 0.09, from_sun)));

    vec3 offset = (way - TO_GIANT) / 0.26;
    vec3 normal = offset - TO_GIANT * sqrt(max(1.0 - dot(offset, offset), 0.0));
    float latitude = normal.y + 0.3 * normal.x;
    float bands = 0.75 + 0.15 * sin(14.0 * latitude) + 0.1 * sin(37.0 * latitude);
    return light + GIANT * bands * max(dot(normal, sun), 0.0) * (1.0 - smoothstep(0.99, 1.0, length(offset)));
}

// The height of a mountain range in one direction of the compass.
float skyline(float angle) {
    float height = 0.0;
    for (float waves = 2.0; waves < 100.0; waves = 2.0 * waves + 1.0) {
        height += (1.0 - abs(sin(waves * (angle + 1.0)))) / waves;
    }
    return height;
}

vec3 environment(vec3 way) {
    vec3 light = open_sky(way);
    // Four ranges, each nearer, lower and less hazy than the one before.
    for (float range = 0.0; range < 4.0; range++) {
        float top = 0.13 * skyline(atan(way.x, way.z) + 1.9 * range) - 0.045 * range * range;
        float haze = 0.3 * exp(-1.3 * range) * (1.5 - 0.8 * exp(12.0 * min(way.y - top, 0.0)));
        light = mix(mix(SAND / (1.0 + 0.6 * range), HORIZON, haze), light, smoothstep(-0.001, 0.001, way.y - top));
    }
    return light;
}
