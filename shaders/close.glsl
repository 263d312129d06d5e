// The clouds and the air, from close by.

// Over the peaks. From orbit, clouds are painted lower.
float cloud_radius() {
    return air_floor + mix(CLOUD_HEIGHT, max(0.95 * (1.0 + relief - air_floor), CLOUD_HEIGHT), closeness);
}

// How far a ray goes before it meets the clouds, from above or below. It is negative if it never does.
float to_clouds(vec3 from, vec3 ray) {
    float along = dot(from, ray), above = (length(from) - cloud_radius()) * (length(from) + cloud_radius());
    float half_chord = along * along - above;
    return half_chord < 0.0 ? -1.0 : -along - sign(above) * sqrt(half_chord);
}

// Their optical depth at a point, with the billows that their map is too coarse for.
float billowing_cloud(vec3 point, float level) {
    float angle = -2.0 * PI * cloud_drift;
    vec3 drifted = vec3(point.x * cos(angle) + point.z * sin(angle), point.y, point.z * cos(angle) - point.x * sin(angle));
    float billows = 0.075 * grain_at(drifted, 1.0, vec3(0.0)).w;
#ifdef FINE
    billows += 0.035 * grain_at(drifted, 5.0, vec3(3.0 * billows)).w;
#endif
    return cloud_at(map_coordinates(normalize(point)), level - closeness * billows);
}

// What reaches the eye of some light, from so far along a line of sight. That may fall and then rise.
vec3 through_air(vec3 light, vec3 from, vec3 sight, float distance, vec3 sun_above) {
#ifdef AIR
    float start = dot(from, sight), end = start + distance;
    vec3 haze = vec3(0.0), clear = vec3(1.0), lowest = from - sight * start;
    scatter(own_air(), lowest, sight, start, clamp(0.0, start, end), sun, haze, clear);
    scatter(own_air(), lowest, sight, clamp(0.0, start, end), end, sun, haze, clear);
    return light * clear + haze * sun_above;
#else
    return light;
#endif
}
