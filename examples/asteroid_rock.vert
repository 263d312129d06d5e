#version 330 core
#include "asteroid_belt.glsl"

layout(location = 0) in vec3 position;
// These three move on once for each rock, and not for each vertex.
layout(location = 4) in vec3 orbit;
layout(location = 5) in float size;
layout(location = 6) in vec4 tint;

out vec3 point;
flat out vec3 colour;

mat2 turn(float angle) {
    return mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
}

void main() {
    // Each rock has lumps of its own, and tumbles.
    float seed = 100.0 * orbit.y;
    vec3 corner = position * (1.0 + 0.3 * sin(seed + dot(position, vec3(5.0, 3.0, 7.0))));
    corner.xy = turn(seed + 0.7 * time) * corner.xy;
    corner.yz = turn(3.0 * seed) * corner.yz;

    // Kepler's third law: the farther out, the slower.
    float angle = orbit.y + time * pow(orbit.x, -1.5);
    point = vec3(orbit.x * sin(angle), orbit.z, orbit.x * cos(angle)) + size * corner;
    colour = pow(tint.rgb, vec3(2.2));
    gl_Position = view_projection * vec4(point, 1.0);
}
