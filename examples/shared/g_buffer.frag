#version 330 core
// Notes what is at each pixel, and lights nothing. From lesson 40.

in vec3 world_position;
in vec3 world_normal;
in vec3 vertex_colour;

// Where there is no surface, the clear leaves an alpha of 0.
layout(location = 0) out vec4 position;
layout(location = 1) out vec4 normal;
layout(location = 2) out vec4 colour;

void main() {
    position = vec4(world_position, 1.0);
    normal = vec4(normalize(world_normal), 1.0);
    colour = vec4(vertex_colour, 1.0);
}
