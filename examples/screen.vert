#version 330 core

out vec2 place;

// One triangle that is large enough to cover the screen, with no buffer at all.
void main() {
    place = vec2(gl_VertexID % 2, gl_VertexID / 2) * 2.0;
    gl_Position = vec4(place * 2.0 - 1.0, 0.0, 1.0);
}
