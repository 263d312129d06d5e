#version 330 core
// An sRGB map in sunlight: lessons 9 and 13 put together.
#include "light.glsl"

in vec3 world_normal;
in vec2 map_uv;

uniform sampler2D map;
uniform vec3 sun = vec3(-0.6, 0.48, 0.64);  // the direction towards it

out vec4 pixel;

void main() {
    float light = 0.004 + 1.2 * lambert(normalize(world_normal), sun);
    pixel = vec4(to_srgb(texture(map, map_uv).rgb * light), 1.0);
}
