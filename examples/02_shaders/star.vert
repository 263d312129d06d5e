#version 330 core

layout(location = 0) in vec2 position;

uniform float aspect;  // the window's width divided by its height

out vec2 place;

void main() {
    place = vec2(position.x * aspect, position.y);
    gl_Position = vec4(position, 0.0, 1.0);
}
