#version 330 core
// One triangle that is large enough to cover the screen, with no buffer at all. From lesson 26.

out vec2 screen_uv;

void main() {
    screen_uv = vec2(gl_VertexID % 2, gl_VertexID / 2) * 2.0;
    gl_Position = vec4(screen_uv * 2.0 - 1.0, 0.0, 1.0);
}
