#version 330 core

layout(location = 0) in vec3 position;
layout(location = 3) in vec2 uv;

uniform mat4 model, view, projection;

out vec2 map_uv;
out vec3 view_position;

void main() {
    map_uv = uv;
    view_position = (view * model * vec4(position, 1.0)).xyz;
    gl_Position = projection * vec4(view_position, 1.0);
}
