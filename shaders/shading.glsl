// The terms of a planet's light, for far and near.

const vec3 STARLIGHT = vec3(0.011, 0.013, 0.02);
const float LAVA_BRIGHTNESS = 2.6;

// Lambert's diffuse light (lesson 9). Bare dust sends more light back at a slant (Lommel and
// Seeliger), which is why a full moon looks like a flat disc.
float diffuse(vec3 normal, vec3 to_eye) {
    float lambert = max(dot(normal, sun), 0.0);
#if defined(MARKED) && !defined(AIR)
    const float DUSTY = 0.25;
    float lommel_seeliger = 1.5 * lambert / (lambert + abs(dot(normal, to_eye)) + 0.1);
    return mix(lambert, lommel_seeliger, DUSTY);
#else
    return lambert;
#endif
}

// A Blinn-Phong highlight (lesson 10), from the cosine between the normal and the halfway
// direction. This bell is like pow(cosine, 2 * shininess), and cheaper.
float highlight(float cosine, float shininess) {
    float bell = 1.0 / (1.0 + (1.0 - cosine) * shininess);
    return bell * bell;
}

// Fresnel's effect (lesson 42): a surface mirrors more where it is seen edge-on, and `facing` is 0.
float fresnel(float facing) {
    float grazing = 1.0 - facing;
    return 0.03 + 0.97 * grazing * grazing * grazing * grazing * grazing;
}

// The sun on waves is a broad glow. On polished stone it is a sharp image of its disc.
// `sharpness` is 1 unless the waves themselves can be seen.
float glint(vec3 normal, vec3 to_eye, float sharpness) {
    const float WAVES = 9.0, WAVES_SHININESS = 70.0, DISC = 60.0, DISC_EDGE = 0.9984, DISC_CORE = 0.9994;
    vec3 halfway = normalize(sun + to_eye);
    float cosine = dot(normal, halfway);
    float image = mix(WAVES * sharpness * highlight(cosine, WAVES_SHININESS * sharpness), DISC * smoothstep(DISC_EDGE, DISC_CORE, cosine), polish);
    return image * fresnel(dot(halfway, to_eye));
}

// The share of the sun that its ring and another body leave to be seen from a point.
float unshadowed(vec3 point) {
    float to_ring = -point.y / (sun.y + 1e-6), radius = length(point + sun * to_ring);
    float dust = ring.y > 0.0 && to_ring > 0.0 ? ring_depth(ring, radius, min(fwidth(radius), 0.1) + 0.004, 3) : 0.0;
    const float DARKEST = 0.04, ROUGHNESS = 0.25;
    return mix(DARKEST, 1.0, exp(-dust / (abs(sun.y) + ROUGHNESS))) * past_eclipser(eclipser, point, sun);
}

// The sunlight that reaches the ground through the air. What a high sun's beam loses mostly still
// comes down, from the bright sky around it, so then only part of the air counts.
vec3 sun_on_ground(Air sky, float radius, float sun_height) {
    const float UNDER_A_HIGH_SUN = 0.45, HIGH = 0.3;
    float share = mix(1.0, UNDER_A_HIGH_SUN, smoothstep(0.0, HIGH, sun_height));
    return sun_through(sky, radius, share * density_at(sky, radius), sun_height);
}

// The light of the whole sky, which lasts a little past sunset.
vec3 sky_on_ground(Air sky, float sun_height) {
    const float DOWNWARDS = 0.4, END_OF_TWILIGHT = -0.12, FULL_DAY = 0.6;
    return DOWNWARDS * extinction(sky) * smoothstep(END_OF_TWILIGHT, FULL_DAY, sun_height);
}

// What a shiny surface adds: the sun's glint and, if it is polished, its surroundings and a glow from within.
vec3 shine(vec3 albedo, vec3 glinting, float facing) {
    const vec3 SURROUNDINGS = vec3(0.4, 0.44, 0.52);
    const float FROM_WITHIN = 0.1;
    return glinting + polish * (SURROUNDINGS * fresnel(facing) + FROM_WITHIN * albedo);
}

// The light of a cloud. It is brighter where it is thinner towards the sun. Being tall, it catches
// the sun a little into the night, and more of the sky.
vec3 lit_cloud(float depth, float sunward_depth, float sun_height, vec3 sunlight, vec3 skylight) {
    const float BULGE = 0.55, FROM_ABOVE = 0.85, FROM_THE_SIDE = 0.13, OF_THE_SKY = 1.4;
    float slope = (depth - sunward_depth) / (depth + sunward_depth + 1.0);
    float lit = max(FROM_ABOVE * sun_height + FROM_THE_SIDE, 0.0) * (1.0 + BULGE * slope);
    return CLOUD_ALBEDO * (sunlight * lit + OF_THE_SKY * skylight - STARLIGHT);
}

// The share of the sun that gets through a cloud.
float under_cloud(float depth) {
    const float DARKEST = 0.15;
    return mix(1.0, DARKEST, cloud_opacity(2.0 * depth));
}

Air own_air() {
    return Air(EARTHS_DEPTH * air, air_floor, air_height);
}

// The light at a point: that of the sun above the air and below it, and that of the sky.
struct Daylight {
    vec3 above, sun, sky;
};

Daylight daylight_at(vec3 up, float radius) {
    float sun_height = dot(up, sun);
    vec3 above = SUNLIGHT;
#ifdef SHADOWS
    above *= unshadowed(up * radius);
#endif
#if defined(CLOSE) && defined(AIR)
    above *= adaptation(own_air(), eye, sun);
#endif
#ifdef AIR
    return Daylight(above, above * sun_on_ground(own_air(), radius, sun_height), STARLIGHT + above * sky_on_ground(own_air(), sun_height));
#else
    // With no air to dim the sun, the picture is exposed less. No mountain catches the sun far into the night.
    const float EXPOSURE = 0.72;
    return Daylight(above, EXPOSURE * above * smoothstep(-0.12, 0.02, sun_height), STARLIGHT);
#endif
}
