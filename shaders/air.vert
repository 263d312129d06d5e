#version 330 core
// A flat ring around a planet's outline, facing the eye. Each instance is one planet, in its own
// axes. Even vertices lie inside the planet, which hides them, and odd ones beyond the top of the air.

#include "light.glsl"

layout(location = 0) in mat4 model_to_clip;
layout(location = 4) in vec3 eye;
layout(location = 5) in vec3 sun;
layout(location = 6) in vec3 colour;
layout(location = 7) in float sea_radius;
layout(location = 8) in float ground_radius;  // what the air rests on

out vec3 point;
flat out vec3 planet_eye, planet_sun, air_colour;
flat out float ground;

const float SEGMENTS = 24.0;
// The ring's straight edges cut its corners, so it reaches a little farther each way.
const float INNER_MARGIN = 0.03, OUTER_MARGIN = 1.01;

void main() {
    float top = ground_radius + AIR_DEPTH;
    // From close by, a sphere's outline is wider than the sphere.
    float outer = OUTER_MARGIN * top * inversesqrt(max(1.0 - top * top / dot(eye, eye), 0.01));
    float radius = gl_VertexID % 2 == 0 ? sea_radius - INNER_MARGIN : outer;

    vec3 right = normalize(cross(eye, abs(eye.y) < abs(eye.x) ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
    vec3 above = cross(normalize(eye), right);
    float angle = float(gl_VertexID / 2) * radians(360.0) / SEGMENTS;
    point = radius * (right * cos(angle) + above * sin(angle));
    gl_Position = model_to_clip * vec4(point, 1.0);

    planet_eye = eye;
    planet_sun = sun;
    air_colour = colour;
    ground = ground_radius;
}
