#version 330 core
// Pushes each vertex of the shared sphere out by this marble's own height.

#include "planet.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 colour;
layout(location = 3) in vec2 uv;
layout(location = 4) in float height;  // as stored: 0 means -1, and 1 means +1

out Vertex {
    vec3 direction;
    vec3 colour;
    vec2 uv;
} vertex;

void main() {
    vec3 point = position + normal * relief * max(height * 2.0 - 1.0, sea);
    // The displaced point keeps its direction, and blends into the true direction of each pixel.
    vertex.direction = point;
    vertex.colour = colour.rgb;
    vertex.uv = uv;
    gl_Position = model_to_clip * vec4(point, 1.0);
}
