#version 330 core

layout(location = 0) in vec2 position;
layout(location = 1) in vec3 colour;

uniform float aspect;

out vec3 blended;

void main() {
    blended = colour;
    gl_Position = vec4(position.x / aspect, position.y, 0.0, 1.0);
}
