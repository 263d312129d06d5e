#version 330 core
// A flat band around a planet's equator. Each instance is one planet, in its own axes.

layout(location = 0) in mat4 model_to_clip;
layout(location = 4) in vec3 eye;
layout(location = 5) in vec3 sun;
layout(location = 6) in vec4 ring;
layout(location = 7) in vec4 eclipser;

out vec3 point;
flat out vec4 planet_eclipser;
flat out vec3 planet_eye, planet_sun;
flat out vec4 planet_ring;

const float SEGMENTS = 24.0;
// The straight edges cut the corners, so they lie a little farther out.
const float MARGIN = 1.01;

void main() {
    float angle = float(gl_VertexID / 2) * radians(360.0) / SEGMENTS;
    point = vec3(cos(angle), 0.0, sin(angle)) * (gl_VertexID % 2 == 0 ? ring.x : MARGIN * ring.y);
    gl_Position = model_to_clip * vec4(point, 1.0);
    planet_eclipser = eclipser;
    planet_eye = eye;
    planet_sun = sun;
    planet_ring = ring;
}
