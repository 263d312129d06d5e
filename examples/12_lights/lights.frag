#version 330 core
#include "light.glsl"

struct Sun {
    vec3 direction;  // towards it
    vec3 colour;
};

struct Lamp {
    vec3 position;
    vec3 colour;
};

struct Spot {
    Lamp lamp;
    vec3 direction;  // the way that it points
    vec2 edges;  // the cosines of the angles at which it ends, and at which it starts to fade
};

const int LAMP_COUNT = 3;

in vec3 world_position;
in vec3 world_normal;
in vec2 map_uv;

uniform Sun sun;
uniform Lamp lamps[LAMP_COUNT];
uniform Spot spot;
uniform sampler2D map;
uniform vec3 eye;

out vec4 pixel;

// The share of a light that reaches the eye, whatever kind it is.
vec3 reflected(vec3 paint, vec3 to_light) {
    vec3 normal = normalize(world_normal), to_eye = normalize(eye - world_position);
    return paint * lambert(normal, to_light) + 0.2 * blinn_phong(normal, to_light, to_eye, 40.0);
}

vec3 from_lamp(vec3 paint, Lamp lamp) {
    vec3 offset = lamp.position - world_position;
    // The inverse square law. The 1 keeps it finite at the lamp itself.
    float attenuation = 1.0 / (1.0 + dot(offset, offset));
    return lamp.colour * attenuation * reflected(paint, normalize(offset));
}

vec3 from_spot(vec3 paint) {
    float cosine = dot(normalize(world_position - spot.lamp.position), spot.direction);
    return from_lamp(paint, spot.lamp) * smoothstep(spot.edges.x, spot.edges.y, cosine);
}

void main() {
    vec3 paint = texture(map, map_uv).rgb;
    vec3 light = 0.05 * paint + sun.colour * reflected(paint, sun.direction) + from_spot(paint);
    for (int number = 0; number < LAMP_COUNT; number++) {
        light += from_lamp(paint, lamps[number]);
    }
    pixel = vec4(light, 1.0);
}
