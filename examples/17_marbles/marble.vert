#version 330 core

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 colour;
layout(location = 4) in float height;  // the marble's own: 0 is the deepest, and 1 the highest

uniform mat4 model, view_projection;

out vec3 world_position;
out vec3 world_normal;
out vec3 tint;
out float blended_height;

void main() {
    world_position = (model * vec4(position, 1.0)).xyz;
    world_normal = mat3(model) * normal;
    tint = colour.rgb;
    blended_height = height;
    gl_Position = view_projection * vec4(world_position, 1.0);
}
