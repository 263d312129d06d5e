#version 330 core
// Places a mesh in the world, and hands on what light needs. Lesson 10 explains it.

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 colour;
layout(location = 3) in vec2 uv;

uniform mat4 model, view_projection;

out vec3 world_position;
out vec3 world_normal;
out vec3 vertex_colour;
out vec2 map_uv;

void main() {
    world_position = (model * vec4(position, 1.0)).xyz;
    world_normal = transpose(inverse(mat3(model))) * normal;
    vertex_colour = colour.rgb;
    map_uv = uv;
    gl_Position = view_projection * vec4(world_position, 1.0);
}
