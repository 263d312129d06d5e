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
        float highlight = blinn_phong(normal, lamp.direction, normalize(to_eye), 90.0);
        light += lamp.colour * lamp.strength * (0.6 * lambert(normal, lamp.direction) + highlight);
    }
    pixel = vec4(to_srgb(light), 1.0);
}
