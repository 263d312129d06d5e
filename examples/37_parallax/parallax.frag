#version 330 core
#include "light.glsl"
#include "tangent_frame.glsl"

in vec3 world_position;
in vec3 world_normal;
in vec2 map_uv;

uniform sampler2D colour_map, normal_map, height_map;
uniform vec3 eye;
uniform float depth;  // of the lowest place, beside the width of the map
uniform int steps;

out vec4 pixel;

const vec3 SUN = vec3(-0.48, 0.64, 0.6);
const vec3 AMBIENT = vec3(0.05, 0.06, 0.09);

// How far a point is above the ground. Its z is a height from 0 to 1.
float clearance(vec3 point) {
    return point.z - textureLod(height_map, point.xy, 0.0).r;
}

// The UV at which a ray meets the ground. The ray is in the surface's own axes.
vec2 follow(vec3 ray) {
    // Up on the map is towards a smaller v.
    vec3 stride = vec3(vec2(ray.x, -ray.y) * depth / max(-ray.z, 0.1), -1.0) / float(steps);
    vec3 point = vec3(map_uv, 1.0);
    float above = clearance(point), before = above;
    for (int count = 0; count < steps && above > 0.0; count++) {
        point += stride;
        before = above;
        above = clearance(point);
    }
    // The last step went too far. Take the ground as a straight slope, and go back to it.
    return point.xy + stride.xy * above / max(before - above, 0.0001);
}

void main() {
    mat3 to_world = tangent_frame(world_position, normalize(world_normal), map_uv);
    vec3 to_eye = normalize(eye - world_position);
    vec2 uv = follow(transpose(to_world) * -to_eye);

    // The new UV jumps at a ridge, so the old one chooses the mipmap.
    vec2 across = dFdx(map_uv), up = dFdy(map_uv);
    vec3 paint = textureGrad(colour_map, uv, across, up).rgb;
    vec3 normal = normalize(to_world * (textureGrad(normal_map, uv, across, up).rgb * 2.0 - 1.0));
    vec3 light = paint * (AMBIENT + 1.2 * lambert(normal, SUN)) + 0.4 * blinn_phong(normal, SUN, to_eye, 40.0);
    pixel = vec4(to_srgb(light), 1.0);
}
