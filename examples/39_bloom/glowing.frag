#version 330 core

in vec3 world_normal;

uniform vec3 glow;

out vec4 light;

const vec3 SUN = vec3(-0.36, 0.8, 0.48);
const vec3 METAL = vec3(0.2, 0.22, 0.27);

void main() {
    light = vec4(glow + METAL * (0.03 + max(dot(normalize(world_normal), SUN), 0.0)), 1.0);
}
