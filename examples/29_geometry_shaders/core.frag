#version 330 core

in vec3 world_position;
in vec3 world_normal;

uniform vec3 eye;

out vec4 pixel;

void main() {
    float facing = dot(normalize(world_normal), normalize(eye - world_position));
    pixel = vec4(mix(vec3(1.0, 0.35, 0.05), vec3(1.0, 0.95, 0.55), facing), 1.0);
}
