#version 330 core

in vec3 facing;

uniform vec3 glow;

out vec4 light;

void main() {
    float lambert = max(dot(normalize(facing), normalize(vec3(-0.3, 1.0, 0.6))), 0.0);
    light = vec4(glow + vec3(0.3, 0.32, 0.36) * (0.06 + lambert), 1.0);
}
