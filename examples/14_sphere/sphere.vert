#version 330 core
#include "light.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 colour;

uniform mat4 model, view_projection;

out vec3 blended;
flat out vec3 of_facet;  // the whole triangle takes the value of its last vertex

const vec3 SUN = vec3(-0.6, 0.48, 0.64);

void main() {
    blended = of_facet = to_linear(colour.rgb) * (0.05 + 1.2 * lambert(mat3(model) * normal, SUN));
    gl_Position = view_projection * model * vec4(position, 1.0);
}
