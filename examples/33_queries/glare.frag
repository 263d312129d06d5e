#version 330 core

in vec2 screen_uv;

uniform vec2 sun;  // where it is on the screen, from -1 to 1
uniform float aspect, strength;

out vec4 pixel;

const vec3 HALO = vec3(1.0, 0.62, 0.3), STREAK = vec3(0.35, 0.55, 1.0);

// The way from a place on the screen to this pixel, with one scale on both axes.
vec2 offset_from(vec2 place) {
    return (screen_uv * 2.0 - 1.0 - place) * vec2(aspect, 1.0);
}

void main() {
    vec2 offset = offset_from(sun);
    float spikes = 1.0 + 0.3 * pow(abs(cos(3.0 * atan(offset.y, offset.x))), 12.0);
    vec3 light = HALO * (2.5 * exp(-7.0 * length(offset) / spikes) + 0.4 * exp(-1.5 * length(offset)));
    light += STREAK * 1.5 * exp(-50.0 * abs(offset.y) - 1.2 * abs(offset.x));
    // Reflections within a lens lie on a line through the middle of the picture.
    for (float ghost = 1.0; ghost < 4.0; ghost++) {
        float radii = length(offset_from(sun * (0.7 - 0.75 * ghost))) / (0.06 * ghost);
        light += mix(HALO, STREAK, ghost / 3.0) * 0.14 * (1.0 - smoothstep(0.85, 1.0, radii));
    }
    pixel = vec4(strength * light, 1.0);
}
