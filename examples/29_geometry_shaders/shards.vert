#version 330 core

layout(location = 0) in vec3 position;
layout(location = 3) in vec2 uv;

// An interface block: some outputs under one name.
out Corner {
    vec3 position;
    vec2 uv;
} corner;

void main() {
    corner.position = position;
    corner.uv = uv;
}
