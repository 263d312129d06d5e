#version 330 core

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 velocity;

uniform float seconds, gravity;

out vec3 next_position;
out vec3 next_velocity;

// A galaxy's mass is spread out, so its pull falls with the distance, and not with the square.
// The 0.1 keeps it finite in the middle.
vec3 pull(vec3 towards) {
    return towards / (dot(towards, towards) + 0.1);
}

void main() {
    next_velocity = velocity + gravity * pull(-position) * seconds;
    next_position = position + next_velocity * seconds;
}
