#version 330 core

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 3) in vec2 uv;

uniform mat4 model, view_projection;

out vec2 place;
out float light;

void main() {
    place = uv;
    light = 0.65 + 0.35 * dot(normal, normalize(vec3(-0.4, 1.0, 0.6)));
    gl_Position = view_projection * model * vec4(position, 1.0);
}
