#version 330 core

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;

uniform mat4 model, view_projection;

out vec3 world_normal;

void main() {
    // A normal turns with its model, but must lean the other way when the model is squashed.
    world_normal = transpose(inverse(mat3(model))) * normal;
    gl_Position = view_projection * model * vec4(position, 1.0);
}
