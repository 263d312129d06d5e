#version 330 core
#include "light.glsl"

in vec2 screen_uv;

uniform sampler2D scene, blurred;
uniform float bloom;

out vec4 pixel;

void main() {
    vec3 light = texture(scene, screen_uv).rgb + bloom * texture(blurred, screen_uv).rgb;
    pixel = vec4(to_srgb(tone_map(light)), 1.0);
}
