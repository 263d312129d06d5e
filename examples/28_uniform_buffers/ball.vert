#version 330 core
#include "scene.glsl"

layout(location = 0) in vec3 position;

uniform vec3 centre;  // this one is each program's own

out vec3 up;
out vec3 to_eye;

void main() {
    up = position;
    to_eye = eye - (centre + position);
    gl_Position = view_projection * vec4(centre + position, 1.0);
}
