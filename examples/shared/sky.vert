#version 330 core
// A cube around the eye, infinitely far away. From lesson 27.

layout(location = 0) in vec3 position;

uniform mat4 view_projection;

out vec3 direction;

void main() {
    direction = position;
    // With w = 0 the camera's place does not count, and with z = w the depth is the farthest.
    gl_Position = (view_projection * vec4(position, 0.0)).xyww;
}
