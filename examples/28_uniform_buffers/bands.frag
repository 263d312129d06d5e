#version 330 core
#include "scene.glsl"
#include "light.glsl"

in vec3 up;

out vec4 pixel;

void main() {
    vec3 normal = normalize(up), light = vec3(0.01);
    float latitude = up.y + 0.2 * up.x + 0.015 * sin(9.0 * up.x + 14.0 * up.y + time);
    float bands = 0.5 + 0.3 * sin(13.0 * latitude) + 0.2 * sin(33.0 * latitude);
    for (int number = 0; number < lamps.length(); number++) {
        Lamp lamp = lamps[number];
        light += lamp.colour * lamp.strength * lambert(normal, lamp.direction);
    }
    pixel = vec4(to_srgb(light * mix(vec3(0.45, 0.2, 0.12), vec3(0.95), bands)), 1.0);
}
