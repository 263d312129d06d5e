#version 330 core

layout(location = 0) in vec3 position;
layout(location = 3) in vec2 uv;

uniform mat4 model, view, projection;

out vec2 map_uv;

void main() {
    map_uv = uv;
    gl_Position = projection * view * model * vec4(position, 1.0);
}
