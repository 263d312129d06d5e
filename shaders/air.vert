#version 330 core
// A flat ring around the planet's outline, facing the eye. It has no buffers: even vertices lie
// inside the planet, which hides them, and odd ones beyond the top of the air.

#include "light.glsl"

uniform mat4 model_to_clip;
uniform float relief;
uniform float sea;
uniform float lowland;  // the height that the air rests on

out vec3 point;
flat out float ground;

const float SEGMENTS = 24.0;

void main() {
    ground = 1.0 + relief * lowland;
    float top = ground + AIR_DEPTH;
    // From close by, a sphere's outline is wider than the sphere.
    float outer = 1.01 * top * inversesqrt(max(1.0 - top * top / dot(eye, eye), 0.01));
    float radius = gl_VertexID % 2 == 0 ? 0.97 + relief * sea : outer;

    vec3 right = normalize(cross(eye, abs(eye.y) < abs(eye.x) ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
    vec3 above = cross(normalize(eye), right);
    float angle = float(gl_VertexID / 2) * radians(360.0) / SEGMENTS;
    point = radius * (right * cos(angle) + above * sin(angle));
    gl_Position = model_to_clip * vec4(point, 1.0);
}
