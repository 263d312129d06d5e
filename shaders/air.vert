#version 330 core
// A flat halo around a planet's outline, facing the eye. Each instance is one planet, in its own
// axes. Even vertices lie inside the planet, which hides them, and odd ones beyond the top of the air.

#include "ray.glsl"

layout(location = 0) in mat4 model_to_clip;
layout(location = 4) in vec3 eye;
layout(location = 5) in vec3 sun;
layout(location = 6) in vec3 colour;
layout(location = 7) in vec3 radii;  // of the sea and of the air's floor, then the air's height
layout(location = 8) in vec4 eclipser;

out vec3 point;
flat out vec4 planet_eclipser;
flat out vec3 planet_eye, planet_sun, air_colour;
flat out vec2 floor_and_height;

const float SEGMENTS = 24.0;
// So many of its heights up, nothing is left of the air.
const float TOP = 8.0;
// The halo's straight edges cut its corners, so it reaches a little farther each way.
const float INNER_MARGIN = 0.02, OUTER_MARGIN = 1.01;

void main() {
    float top = radii.y + TOP * radii.z, outwards = float(gl_VertexID % 2);
    float angle = float(gl_VertexID / 2) * radians(360.0) / SEGMENTS;
    vec2 around = vec2(cos(angle), sin(angle));

    if (length(eye) > 1.1 * top) {
        // From close by, a sphere's outline is wider than the sphere.
        float outer = OUTER_MARGIN * top * inversesqrt(1.0 - top * top / dot(eye, eye));
        vec3 right = normalize(cross(eye, abs(eye.y) < abs(eye.x) ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
        vec3 above = cross(normalize(eye), right);
        // A coarse mesh can fall a pixel short, and the air is at least half a pixel high.
        float inner = radii.x - INNER_MARGIN - 3.0 * radii.z;
        point = mix(inner, outer, outwards) * (right * around.x + above * around.y);
        gl_Position = model_to_clip * vec4(point, 1.0);
    } else {
        // From within, the air is a sky. The halo becomes a disc that covers the picture, far behind all else.
        gl_Position = vec4(1.5 * outwards * around, 0.999999, 1.0);
        point = eye + ray_through(model_to_clip, gl_Position.xy);
    }
    planet_eclipser = eclipser;
    planet_eye = eye;
    planet_sun = sun;
    air_colour = colour;
    floor_and_height = radii.yz;
}
