#version 330 core
// Sees a whole triangle at once, so it can tell each pixel how far away the three edges are, and
// what kind of edge each is.

layout(triangles) in;
layout(triangle_strip, max_vertices = 3) out;

in Vertex {
    vec3 direction;
    vec3 colour;
    vec2 uv;
} vertex[];

out vec3 direction;
out vec3 barycentric;
flat out mat3 edge_colours;  // a column for the edge opposite each corner
flat out float is_cap;

const vec3 RING = vec3(0.3, 0.8, 1.0);
const vec3 SEGMENT = vec3(1.0, 0.68, 0.25);
const vec3 DIAGONAL = vec3(0.36, 0.38, 0.44);

bool is_pole(vec2 uv) {
    return uv.y == 0.0 || uv.y == 1.0;
}

vec3 edge_colour(vec2 from, vec2 to) {
    if (from.y == to.y) return RING;
    return from.x == to.x || is_pole(from) || is_pole(to) ? SEGMENT : DIAGONAL;
}

void main() {
    vec2 a = vertex[0].uv, b = vertex[1].uv, c = vertex[2].uv;
    for (int corner = 0; corner < 3; corner++) {
        direction = vertex[corner].direction;
        barycentric = mat3(1.0)[corner];
        edge_colours = mat3(edge_colour(b, c), edge_colour(c, a), edge_colour(a, b));
        is_cap = float(is_pole(a) || is_pole(b) || is_pole(c));
        gl_Position = gl_in[corner].gl_Position;
        EmitVertex();
    }
}
