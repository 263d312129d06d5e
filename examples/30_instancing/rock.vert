#version 330 core

layout(location = 0) in vec3 position;
// These three move on once for each rock, and not for each vertex.
layout(location = 1) in vec3 orbit;
layout(location = 2) in float size;
layout(location = 3) in vec4 tint;

uniform mat4 view_projection;
uniform float time;

out vec3 world_position;
flat out vec3 colour;

mat2 turn(float angle) {
    return mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
}

void main() {
    // Each rock has lumps of its own, and tumbles.
    float seed = float(gl_InstanceID % 1000);
    vec3 corner = position * (1.0 + 0.3 * sin(seed + dot(position, vec3(5.0, 3.0, 7.0))));
    corner.xy = turn(seed + 0.7 * time) * corner.xy;
    corner.yz = turn(3.0 * seed) * corner.yz;

    // Kepler's third law: the farther out, the slower.
    float angle = orbit.y + time * pow(orbit.x, -1.5);
    world_position = vec3(orbit.x * sin(angle), orbit.z, orbit.x * cos(angle)) + size * corner;
    colour = tint.rgb;
    gl_Position = view_projection * vec4(world_position, 1.0);
}
