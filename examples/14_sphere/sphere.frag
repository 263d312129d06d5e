#version 330 core
#include "light.glsl"

in vec3 blended;
flat in vec3 of_facet;

uniform bool facets;

out vec4 pixel;

void main() {
    pixel = vec4(to_srgb(facets ? of_facet : blended), 1.0);
}
