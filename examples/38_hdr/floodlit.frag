#version 330 core
#include "light.glsl"

in vec3 world_position;
in vec3 world_normal;
in vec3 vertex_colour;

uniform float power;

out vec4 light;

const vec3 AMBIENT = vec3(0.02, 0.03, 0.07);
const vec3 FLOODLIGHT = vec3(1.0, 0.62, 0.3);

float from_lamp(vec3 lamp) {
    vec3 offset = lamp - world_position;
    return lambert(normalize(world_normal), normalize(offset)) / dot(offset, offset);
}

void main() {
    float lamps = from_lamp(vec3(-1.5, 2.0, 0.9)) + from_lamp(vec3(2.2, 2.1, 0.9));
    // This is linear light, and may be far above 1.
    light = vec4(vertex_colour * (AMBIENT + power * FLOODLIGHT * lamps), 1.0);
}
