#version 330 core
#include "asteroid_belt.glsl"

layout(location = 0) in vec3 position;

out vec3 up;

void main() {
    up = position;
    gl_Position = view_projection * vec4(PLANET_RADIUS * position, 1.0);
}
