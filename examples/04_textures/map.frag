#version 330 core

in vec2 place;

uniform sampler2D map;
uniform float copies, zoom, aspect;
uniform vec2 lens;

out vec4 pixel;

const float LENS_RADIUS = 0.24;

void main() {
    vec3 plain = texture(map, place * copies).rgb;
    // Under the lens, a step on the screen is a much smaller step on the map.
    vec3 magnified = texture(map, (lens + (place - lens) / zoom) * copies).rgb;

    float from_rim = length((place - lens) * vec2(aspect, 1.0)) - LENS_RADIUS;
    vec3 colour = from_rim < 0.0 ? magnified : plain;
    pixel = vec4(mix(vec3(0.9), colour, smoothstep(0.003, 0.007, abs(from_rim))), 1.0);
}
