#version 330 core
#include "light.glsl"

in vec2 screen_uv;

uniform sampler2D positions, normals, colours, light;
uniform int show;

out vec4 pixel;

const vec3 TO_PLANET = vec3(-0.6, 0.64, 0.48), PLANETSHINE = vec3(0.025, 0.035, 0.07);

void main() {
    vec3 normal = texture(normals, screen_uv).xyz, paint = texture(colours, screen_uv).rgb;
    vec3 total = texture(light, screen_uv).rgb + paint * PLANETSHINE * (0.2 + lambert(normal, TO_PLANET));
    vec3 views[4] = vec3[](
        to_srgb(tone_map(total)),
        fract(texture(positions, screen_uv).xyz + 0.5),
        normal * 0.5 + 0.5,
        to_srgb(paint)
    );
    pixel = vec4(views[show], 1.0);
}
