// The height and the normal of the surface in any direction, read from the height map.

uniform sampler2D heights;
uniform sampler2D markings;  // clouds, climate, warmth and water

const float PI = 3.14159265;

// The UV buffer would do for this on a fine mesh, but tears across the caps of a coarse one.
vec2 map_coordinates(vec3 up) {
    // atan(0, 0) is undefined, and a pixel can land right on a pole.
    return vec2(atan(up.x, up.z + 1e-20) / (2.0 * PI) + 0.5, atan(length(up.xz), up.y) / PI);
}

float height_at(vec2 uv) {
    vec2 texel = vec2(uv.x, uv.y * heights_layout.x) + heights_layout.yz;
    return textureLod(heights, texel, heights_level).r * 2.0 - 1.0;
}

// The climate, the warmth and the water, each from 0 to 1.
vec3 marks_at(vec2 uv) {
    vec3 marks = vec3(0.0);
#if defined(MARKED) || defined(RIVERS)
    marks = textureLod(markings, uv, markings_level).gba;
#endif
#ifndef MARKED
    // On a named terrain, the heights on the far side of the planet are a second noise for free.
    marks.x = 0.5 + 0.5 * height_at(vec2(uv.x + 0.5, 1.0 - uv.y));
#endif
    return marks;
}

// Takes one step east and one south, and leans the normal away from the way the ground rises.
vec3 normal_at(vec3 up, vec2 uv, float height) {
    float parallel = length(up.xz);
    vec3 east = vec3(up.z + 1e-20, 0.0, -up.x) / max(parallel, 1e-20);
    vec3 south = cross(east, up);

    // Near a pole, a straight step east crosses many meridians and leaves its parallel.
    float wider = length(vec2(parallel, heights_step));
    float sine = heights_step / wider;
    float cube = sine * sine * sine;
    float turn = sine + cube * (0.2 + 0.37 * cube * cube * cube);  // close to asin(sine)
    vec2 eastward = uv + vec2(turn / 2.0, (wider - parallel) * up.y) / PI;

    // A step past the south pole comes up on the far side.
    vec2 southward = uv + vec2(0.0, heights_step / PI);
    southward = southward.y > 1.0 ? vec2(southward.x + 0.5, 2.0 - southward.y) : southward;

    float here = max(height, sea);
    vec2 rise = max(vec2(height_at(eastward), height_at(southward)), sea) - here;
    return normalize(up * (1.0 + relief * here) - (rise.x * east + rise.y * south) * steepening * relief / heights_step);
}
