#version 330 core
#include "scene.glsl"
#include "light.glsl"

in vec3 up;
in vec3 to_eye;

out vec4 pixel;

void main() {
    vec3 normal = normalize(up), light = vec3(0.01);
    for (int number = 0; number < lamps.length(); number++) {
        Lamp lamp = lamps[number];
        // Three flat tones, in place of a gradient.
        light += lamp.colour * lamp.strength * ceil(3.0 * lambert(normal, lamp.direction)) / 3.0;
    }
    float outline = 1.0 - smoothstep(0.2, 0.23, lambert(normal, normalize(to_eye)));
    pixel = vec4(to_srgb(mix(light * vec3(0.3, 0.8, 0.6), vec3(0.9), outline)), 1.0);
}
