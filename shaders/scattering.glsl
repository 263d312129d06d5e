// Sunlight that air scatters once on its way to the eye. The ground and the sky both use this.
//
// Molecules scatter blue most, and evenly (Rayleigh). Dust scatters all colours, mostly forwards
// (Mie). What is scattered is missing from the beam, which is why a low sun is red.

struct Air {
    vec3 rayleigh;  // the optical depth of a column that stands straight up
    float floor;    // the radius where its density is 1
    float height;   // over this height it thins to 1/e
};

// The share of dust in all that scatters blue.
const float DUST = 0.07;
// Ozone absorbs green and red, and scatters nothing. It keeps dusk from turning olive.
const vec3 OZONE = vec3(0.05, 0.1, 0.006);
// The optical depth of the Earth's air in blue, which `air 1` stands for.
const float EARTHS_DEPTH = 0.19;
// Our air is far taller than a real one. A ray that grazes it would pass too little to give a bright
// limb or a red dusk, so air masses are those of air with this share of its height.
const float REAL_HEIGHT = 0.2;

#ifdef FINE
const int AIR_STEPS = 4;
const float SHADING = 1.0;
#else
// At dusk, most light comes from above the middle of a single step, where less air shades it.
const int AIR_STEPS = 1;
const float SHADING = 0.45;
#endif

float mie_depth(Air air) {
    return DUST * max(air.rayleigh.r, air.rayleigh.b);
}

vec3 extinction(Air air) {
    return air.rayleigh + mie_depth(air);
}

float density_at(Air air, float radius) {
    return exp(min((air.floor - radius) / air.height, 1.0));
}

// How many upright columns of air lie along a ray that leaves at this cosine from overhead. It is
// 1 / cosine on a flat world, and this is a fit to Chapman's function for a round one.
float air_mass(Air air, float cosine) {
    float height = REAL_HEIGHT * air.height;
    return inversesqrt(cosine * cosine + height * (0.64 + 8.0 * abs(cosine) * sqrt(height)));
}

// The share of each colour of sunlight that reaches a point, where the sun is at this cosine from overhead.
vec3 sun_through(Air air, float radius, float density, float cosine) {
    // Where the sun is below the horizontal, its ray has dipped by so many of the air's heights, and come up again.
    float dip = min(cosine, 0.0) * min(cosine, 0.0) * 0.5 / air.height;
    float mass = air_mass(air, max(cosine, 0.0)) * (1.0 + sqrt(dip) + dip);
    // A ray that would dip below the floor is in the planet's shadow.
    float clearance = max(radius - air.floor, 0.0) / air.height - dip;
    return exp(-(extinction(air) + OZONE * air.rayleigh.b) * density * mass) * smoothstep(-2.5, 0.0, clearance);
}

// What of the scattered light goes our way, by the cosine between the sun and the line of sight.
vec3 scattered_share(Air air, float cosine) {
    const float FORWARD = 0.7;
    float rayleigh = 0.19 * (1.0 + cosine * cosine);
    float lobe = inversesqrt(1.0 + FORWARD * FORWARD - 2.0 * FORWARD * cosine);
    float mie = 0.25 * (1.0 - FORWARD * FORWARD) * lobe * lobe * lobe;
    // Light that is scattered again and again is not traced. It adds about this much.
    const float AGAIN = 1.45;
    return AGAIN * (air.rayleigh * rayleigh + mie_depth(air) * mie) / extinction(air);
}

// Follows the line of sight from `start` to `end`, along which it only falls or only rises. Both count
// from the line's `lowest` point. It adds to `light`, and dims `clear`, the share that still gets through.
void scatter(Air air, vec3 lowest, vec3 sight, float start, float end, vec3 sun, inout vec3 light, inout vec3 clear) {
    float miss = dot(lowest, lowest);
    vec2 along = vec2(start, end), radii = sqrt(miss + along * along);
    vec2 densities = vec2(density_at(air, radii.x), density_at(air, radii.y));
    float mass = abs(densities.x * air_mass(air, start / radii.x) - densities.y * air_mass(air, end / radii.y));
#ifdef CLOSE
    // That fit is for long lines. A short one is nearly straight against the ground, and has its mean density.
    float rise = abs(radii.y - radii.x) / air.height, slant = min(abs(start), abs(end)) / min(radii.x, radii.y);
    float mean = max(densities.x, densities.y) / (1.0 + rise * (0.5 + rise * 0.5 / (rise + 5.0)));
    float thickening = mix(inversesqrt(REAL_HEIGHT), 1.0, sqrt(slant));
    mass = mix(mean * thickening * (end - start) / air.height, mass, smoothstep(0.02, 0.15, end - start));
#endif

    // Each step takes an equal share of the air, so the steps crowd where it is thick.
    vec3 passed = exp(-extinction(air) * mass / float(AIR_STEPS));
    vec3 share = scattered_share(air, dot(sight, sun)) * (1.0 - passed);
    for (int step = 0; step < AIR_STEPS; step++) {
        float density = mix(densities.x, densities.y, (float(step) + 0.5) / float(AIR_STEPS));
        float radius = air.floor - air.height * log(max(density, 1e-9));
        vec3 point = lowest + sight * sign(start + end) * sqrt(max(radius * radius - miss, 0.0));
        light += clear * share * sun_through(air, radius, SHADING * density, dot(point, sun) / radius);
        clear *= passed;
    }
}

// An eye that is within the air gets used to its light, and the more so the lower the sun is. At dusk
// it is also kept warm, since the mountains stand in thinner air than real ones do.
vec3 adaptation(Air air, vec3 eye, vec3 sun) {
    const vec3 BY_DAY = vec3(1.2), AT_DUSK = vec3(2.6, 1.95, 1.7);
    float is_within = smoothstep(6.0, 1.5, (length(eye) - air.floor) / air.height);
    return mix(vec3(1.0), mix(AT_DUSK, BY_DAY, smoothstep(0.0, 0.35, dot(normalize(eye), sun))), is_within);
}
