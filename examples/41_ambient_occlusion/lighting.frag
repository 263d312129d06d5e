#version 330 core
#include "light.glsl"

in vec2 screen_uv;

uniform sampler2D positions, normals, colours, openness;
uniform bool blur, has_paint;
uniform float strength;

out vec4 pixel;

const vec3 SKY = vec3(1.05, 1.1, 1.25), GROUND = vec3(0.5, 0.42, 0.38);
const vec3 HAZE = vec3(0.5, 0.52, 0.62);

// The mean over a 4 x 4 tile, without the pixels that show some other surface.
float blurred_openness(vec3 position) {
    vec2 texel = 1.0 / vec2(textureSize(openness, 0));
    float sum = 0.0, count = 0.0;
    for (int tap = 0; tap < 16; tap++) {
        vec2 uv = screen_uv + vec2(tap % 4 - 2, tap / 4 - 2) * texel;
        float is_near = step(distance(texture(positions, uv).xyz, position), 0.3);
        sum += is_near * texture(openness, uv).r;
        count += is_near;
    }
    return sum / count;
}

void main() {
    vec4 position = texture(positions, screen_uv);
    // The 0.0001 below is there because GLSL leaves pow(0.0, 0.0) undefined.
    float open = blur ? blurred_openness(position.xyz) : texture(openness, screen_uv).r;
    vec3 ambient = mix(GROUND, SKY, 0.5 + 0.5 * texture(normals, screen_uv).y) * pow(open + 0.0001, strength);
    vec3 light = ambient * (has_paint ? texture(colours, screen_uv).rgb : vec3(0.7));
    // Far ground fades into a dusty sky, which also covers the pixels with no surface.
    float clearness = position.a * (1.0 - smoothstep(4.5, 10.0, length(position.xz)));
    pixel = vec4(to_srgb(mix(HAZE, light, clearness)), 1.0);
}
