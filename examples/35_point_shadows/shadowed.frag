#version 330 core
#include "light.glsl"

in vec3 world_position;
in vec3 world_normal;
in vec3 vertex_colour;

uniform vec3 lamp;
uniform float reach, bias;
uniform samplerCubeShadow distances;

out vec4 pixel;

const vec3 LAMPLIGHT = vec3(10.0, 6.6, 3.2);
const vec3 AMBIENT = vec3(0.015, 0.025, 0.06);

// 1 where the lamp can be seen, and 0 in shadow.
float lamplight(vec3 normal) {
    // The point is lifted off its surface. Farther from the lamp, a texel covers more.
    vec3 lifted = world_position + normal * bias * distance(world_position, lamp);
    vec3 from_lamp = lifted - lamp;
    return texture(distances, vec4(from_lamp, length(from_lamp) / reach));
}

void main() {
    vec3 normal = normalize(world_normal), offset = lamp - world_position;
    float direct = lambert(normal, normalize(offset)) / (1.5 + dot(offset, offset));
    vec3 light = AMBIENT * (1.0 + 0.6 * normal.y) + LAMPLIGHT * direct * lamplight(normal);
    pixel = vec4(to_srgb(vertex_colour * light), 1.0);
}
