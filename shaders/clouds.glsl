// A layer of clouds. The markings say where they would form first, and `cloud_cover` how many do.

const float CLOUD_HEIGHT = 0.0045;
const vec3 CLOUD_ALBEDO = vec3(0.95);

uniform float cloud_drift;  // how many turns they have moved east

// The marking above which there is cloud.
float cloud_level(float climate) {
    // Most values lie near the middle, so the level moves slowly there.
    float lack = 0.5 - cloud_cover, extreme = 16.0 * lack * lack * lack * lack;
    float level = 0.44 + lack * (0.34 + 0.7 * extreme * extreme);
#ifdef WEATHER
    // Clouds gather where it rains, and melt away as they drift over a desert.
    const float USUAL_CLIMATE = 0.38, CLEARING = 0.24;
    level += CLEARING * (USUAL_CLIMATE - climate);
#endif
    return level;
}

// The optical depth.
float cloud_at(vec2 uv, float level) {
    float excess = max(textureLod(markings, vec2(uv.x - cloud_drift, uv.y), markings_level).r - level, 0.0);
    return excess * (0.8 + excess * (8.0 + 90.0 * excess));
}

float cloud_opacity(float depth) {
    return 1.0 - 1.0 / ((1.0 + depth) * (1.0 + depth));
}

// Where a ray from the ground meets the layer.
vec2 cloud_towards(vec3 up, vec2 uv, vec3 ray) {
    vec3 east = vec3(up.z, 0.0, -up.x);
    float parallel = max(dot(east, east), 0.01), reach = CLOUD_HEIGHT / (abs(dot(ray, up)) + 0.12);
    return uv + reach * vec2(0.5 * dot(ray, east) / parallel, dot(ray, cross(east, up)) * inversesqrt(parallel)) / PI;
}
