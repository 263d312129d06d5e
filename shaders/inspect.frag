#version 330 core
// The views that show one ingredient of a planet, exactly as it is stored.

#include "planet.glsl"
#include "heights.glsl"
#include "grain.glsl"
#include "palette.glsl"
#ifdef CLOSE
#include "patch.glsl"
#endif

in Vertex {
    vec3 direction;
    vec3 colour;
    vec2 uv;
} vertex;

uniform int view;  // counts along `View` in look.rs

out vec4 pixel;

const int VIEW_HEIGHT = 2, VIEW_NORMALS = 3, VIEW_COLOUR = 4, VIEW_UV = 5;

void main() {
    vec3 up = normalize(vertex.direction);
    vec2 uv = map_coordinates(up);
#ifdef CLOSE
    Ground ground = ground_here(up, uv, marks_at(uv));
    float height = ground.height;
    vec3 shown = ground.colour.rgb, normal = ground.normal;
#else
    float height = height_at(uv);
    vec3 shown = ground_colour(uv, height, marks_at(uv), fwidth(height)).rgb, normal = normal_at(up, uv, height);
#endif
    switch (view) {
        case VIEW_HEIGHT: shown = vec3(height * 0.5 + 0.5); break;
        case VIEW_NORMALS: shown = normal * 0.5 + 0.5; break;
        case VIEW_COLOUR: shown = vertex.colour; break;
        case VIEW_UV: shown = vec3(vertex.uv, 0.0); break;
    }
#ifdef CHART
    shown = textureLod(markings, uv, markings_level).rgb;
#endif
    pixel = vec4(shown, 1.0);
}
