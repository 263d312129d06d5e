#version 330 core
#include "light.glsl"

in vec3 world_normal;
in vec2 map_uv;

uniform sampler2D map;
uniform bool is_mantle;
uniform int show;
uniform vec2 planes;  // near and far

out vec4 pixel;

const vec3 SUN = vec3(-0.36, 0.48, 0.8);
const vec3 LAVA = vec3(1.0, 0.16, 0.01);

// Undoes the projection: from a stored depth to how far in front of the eye it is.
float distance_at(float depth) {
    float near = planes.x, far = planes.y;
    return near * far / (far * (1.0 - depth) + near * depth);
}

void main() {
    vec3 paint = is_mantle ? LAVA : texture(map, map_uv).rgb + vec3(0.0, 0.02, 0.06);
    vec3 colour = to_srgb(paint * (0.03 + lambert(normalize(world_normal), SUN)));
    if (show == 1) {
        colour = vec3(gl_FragCoord.z);
    } else if (show == 2) {
        // One band for each tenth of a unit.
        colour = vec3(fract(10.0 * distance_at(gl_FragCoord.z)));
    }
    pixel = vec4(colour, 1.0);
}
