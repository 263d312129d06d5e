#version 330 core
// Bends the shared grid onto one square of the planet, and lifts it by this patch's own heights.
//
// A float near 1 has steps of 0.0000001, which on the ground is a pixel. So all that is worked out
// here are small offsets: from the patch's middle, and from the eye.

#ifdef CASTING
#include "shadow.glsl"
uniform float relief;
#else
#include "planet.glsl"
#endif

layout(location = 0) in vec3 position;  // z is -1 on the skirt
layout(location = 2) in vec4 colour;
layout(location = 3) in vec2 uv;
layout(location = 4) in vec2 height;    // its own, and its parent's

uniform mat4 to_clip;
uniform mat3 face;             // the x and y of its face of the cube, and the way out
uniform vec3 middle_from_eye;  // at radius 1
uniform vec4 square;           // its middle on that face, the angle of its side, and the depth of its skirt
uniform vec4 inheritance;      // its place in its parent, the distance at which it replaces that, and how late it is

out Vertex {
    vec3 direction;
    vec3 colour;
    vec2 uv;
} vertex;

out Place {
    centroid vec3 from_eye;
    centroid vec4 across;        // how far across itself and its parent it is
    vec3 x_slope, y_slope;       // the gradients of its two angles
    centroid float parents_share;
} place;

// The tangent, as a fraction that is exact for small angles, where a GPU's own is not (Padé).
vec2 tangent(vec2 angle) {
    vec2 squared = angle * angle;
    return angle * (105.0 - 10.0 * squared) / (105.0 + squared * (squared - 45.0));
}

void main() {
    // The step along the face from the middle. It is tan(a + b) - tan(a), rewritten so that no two near numbers are subtracted.
    vec2 small = tangent(position.xy * square.z), step = small * (1.0 + square.xy * square.xy) / (1.0 - square.xy * small);
    float scale = inversesqrt(1.0 + dot(square.xy, square.xy));
    vec3 middle = vec3(square.xy, 1.0) * scale, offset = vec3(step, 0.0) * scale;
    // Onto the sphere: normalize(middle + offset) - middle, rewritten likewise. `excess` is the squared length, less 1.
    float excess = dot(offset, 2.0 * middle + offset), size = sqrt(1.0 + excess);
    offset -= (middle + offset) * excess / (size * (1.0 + size));
    vec3 on_face = middle + offset, up = face * on_face, on_sphere = middle_from_eye + face * offset;

    // It takes its parent's shape as it nears the distance at which the parent takes over, so nothing pops.
    float distance = length(on_sphere + up * relief * height.x);
    place.parents_share = max(smoothstep(0.76, 0.99, distance / inheritance.z), inheritance.w);
    float lift = relief * mix(height.x, height.y, place.parents_share);

    place.from_eye = on_sphere + up * lift;
    place.across = vec4(position.xy + 0.5, (position.xy + 0.5 + inheritance.xy) / 2.0);
    place.x_slope = face * vec3(on_face.z, 0.0, -on_face.x) / dot(on_face.xz, on_face.xz);
    place.y_slope = face * vec3(0.0, on_face.z, -on_face.y) / dot(on_face.yz, on_face.yz);
    vertex.direction = up * (1.0 + lift);
    vertex.colour = colour.rgb;
    vertex.uv = uv;

    vec3 point = place.from_eye + up * position.z * square.w;
#ifdef CASTING
    gl_Position = vec4(in_shadow_map(point), 1.0);
#else
    gl_Position = to_clip * vec4(point, 1.0);
#endif
}
