#version 330 core

in vec2 place;

uniform float time, radius;
uniform vec3 colour;

out vec4 pixel;

const vec3 SPACE = vec3(0.01, 0.01, 0.04);

// Three waves around the star, which drift at different speeds.
float rays(float angle) {
    return 0.1 * sin(5.0 * angle + 0.4 * time) + 0.07 * sin(13.0 * angle - 0.7 * time) + 0.04 * sin(31.0 * angle + time);
}

void main() {
    float radii = length(place) / radius;  // 0 in the middle, and 1 at the star's edge
    float angle = atan(place.y, place.x);

    vec3 surface = colour * mix(7.0, 1.7, radii * radii);
    vec3 corona = SPACE + colour * (1.15 + rays(angle)) / (0.01 + radii * radii);
    pixel = vec4(mix(surface, corona, smoothstep(0.98, 1.02, radii)), 1.0);
}
