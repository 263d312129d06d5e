#version 330 core
#include "light.glsl"

in vec3 world_position;
in vec3 world_normal;
in vec3 vertex_colour;

uniform vec3 eye, sun;
uniform mat4 world_to_sun;
uniform sampler2DShadow depths;
uniform float softness;

out vec4 pixel;

const vec3 SUNLIGHT = vec3(1.45, 1.3, 1.1);
const vec3 AMBIENT = vec3(0.035, 0.05, 0.1);

// 1 in the sun, and 0 in shadow. Nine comparisons around the point soften the edge.
float sunshine() {
    // Clip space runs from -1 to 1, and textures and depths from 0 to 1.
    vec3 seen = (world_to_sun * vec4(world_position, 1.0)).xyz * 0.5 + 0.5;
    vec2 spacing = softness / vec2(textureSize(depths, 0));
    float sum = 0.0;
    for (int tap = 0; tap < 9; tap++) {
        sum += texture(depths, seen + vec3(vec2(tap % 3 - 1, tap / 3 - 1) * spacing, 0.0));
    }
    return sum / 9.0;
}

void main() {
    vec3 normal = normalize(world_normal), to_eye = normalize(eye - world_position);
    vec3 direct = vertex_colour * lambert(normal, sun) + 0.1 * blinn_phong(normal, sun, to_eye, 60.0);
    vec3 ambient = vertex_colour * AMBIENT * (1.2 + 0.5 * normal.y);
    pixel = vec4(to_srgb(ambient + SUNLIGHT * direct * sunshine()), 1.0);
}
