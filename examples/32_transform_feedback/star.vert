#version 330 core

layout(location = 0) in vec3 position;

uniform mat4 view_projection;
uniform float size;

out vec3 light;

const vec3 OLD = vec3(1.0, 0.62, 0.28), YOUNG = vec3(0.3, 0.5, 1.0), NEBULA = vec3(1.0, 0.25, 0.45);

void main() {
    gl_Position = view_projection * vec4(position, 1.0);
    // Most are wide and faint, and add up to a haze. One in 13 is small and bright.
    bool is_bright = gl_VertexID % 13 == 0;
    gl_PointSize = size * (is_bright ? 0.04 : 0.13) / gl_Position.w;
    vec3 colour = gl_VertexID % 11 == 0 ? NEBULA : mix(OLD, YOUNG, smoothstep(0.2, 1.7, length(position)));
    light = colour * (is_bright ? 0.5 : 0.045);
}
