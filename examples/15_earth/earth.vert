#version 330 core

layout(location = 0) in vec3 position;
layout(location = 1) in vec2 uv;

uniform mat4 model_to_clip;
uniform float flatness;

out vec2 map_uv;

void main() {
    map_uv = uv;
    // Where this vertex is on the flat map.
    vec3 unrolled = vec3(2.2 * (uv.x - 0.5), 1.1 * (0.5 - uv.y), 0.0);
    gl_Position = model_to_clip * vec4(mix(position, unrolled, flatness), 1.0);
}
