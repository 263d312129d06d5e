#version 330 core

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 4) in float height;  // as stored: 0 means -1, and 1 means +1

uniform mat4 model, view_projection;
uniform float relief;

out vec3 world_position;
out vec3 sphere_normal;

void main() {
    vec3 displaced = position + normal * relief * (height * 2.0 - 1.0);
    world_position = (model * vec4(displaced, 1.0)).xyz;
    sphere_normal = mat3(model) * normal;
    gl_Position = view_projection * vec4(world_position, 1.0);
}
