#version 330 core
#include "light.glsl"

in vec2 screen_uv;

uniform sampler2D scene;
uniform float exposure, split;
uniform int curve;

out vec4 pixel;

vec3 reinhard(vec3 light) {
    return light / (1.0 + light);
}

void main() {
    vec3 light = exposure * texture(scene, screen_uv).rgb;
    vec3 mapped = curve == 0 ? tone_map(light) : reinhard(light);
    pixel = vec4(to_srgb(screen_uv.x < split ? min(light, 1.0) : mapped), 1.0);
}
