#version 330 core

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;

uniform mat4 model, view_projection;

out vec3 point;
out vec3 facing;

void main() {
    point = (model * vec4(position, 1.0)).xyz;
    facing = mat3(model) * normal;
    gl_Position = view_projection * vec4(point, 1.0);
}
