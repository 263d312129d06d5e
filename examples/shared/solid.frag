#version 330 core
// A painted surface in sunlight: lessons 9, 10 and 13 put together.
#include "light.glsl"

in vec3 world_position;
in vec3 world_normal;
in vec3 vertex_colour;

uniform vec3 eye;
uniform vec3 paint = vec3(1.0);
uniform vec3 sun = vec3(-0.6, 0.48, 0.64);  // the direction towards it

out vec4 pixel;

const vec3 AMBIENT = vec3(0.03, 0.04, 0.07);

void main() {
    vec3 normal = normalize(world_normal), to_eye = normalize(eye - world_position);
    vec3 diffuse = paint * vertex_colour * (AMBIENT + lambert(normal, sun));
    pixel = vec4(to_srgb(diffuse + 0.3 * blinn_phong(normal, sun, to_eye, 60.0)), 1.0);
}
