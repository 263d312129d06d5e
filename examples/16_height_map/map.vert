#version 330 core

uniform float scroll;

out vec2 map_uv;

void main() {
    // Four corners, with no buffer at all: (0, 0), (0, 1), (1, 0) and (1, 1).
    vec2 corner = vec2(gl_VertexID / 2, gl_VertexID % 2);
    map_uv = corner + vec2(scroll, 0.0);
    gl_Position = vec4(corner.x * 2.0 - 1.0, 1.0 - corner.y * 2.0, 0.0, 1.0);
}
