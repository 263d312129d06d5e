#version 330 core
// The triangles. Rings are blue, segments orange, and the caps are filled with purple.
// `view lod` fills each level of detail with a hue of its own instead.

#include "planet.glsl"
#include "heights.glsl"

in vec3 direction;
in vec3 barycentric;
flat in mat3 edge_colours;
flat in float is_cap;

uniform int view;
#ifdef CLOSE
uniform int patch_level;
#define detail_level patch_level
#endif

out vec4 pixel;

const int VIEW_LOD = 6;

void main() {
    vec3 fill = vec3(0.1 + 0.12 * height_at(map_coordinates(normalize(direction))));
    fill = mix(fill, vec3(0.5, 0.14, 0.55), is_cap);
    vec3 cover = 1.0 - smoothstep(0.2, 0.9, barycentric / max(fwidth(barycentric), 1e-6));
    float line = max(cover.x, max(cover.y, cover.z));
    vec3 ink = edge_colours * cover / max(cover.x + cover.y + cover.z, 1e-6);
    if (view == VIEW_LOD) {
        fill = 0.55 + 0.4 * cos(float(detail_level) * 2.4 + vec3(0.0, 2.1, 4.2));
        ink = fill * 0.55;
    }
    pixel = vec4(mix(fill, ink, line), 1.0);
}
