#version 330 core
// A map of all directions, seen from inside, through the same wide lens as the stars.

in vec2 uv;

uniform sampler2D panorama;
uniform mat3 camera_to_sky;
uniform vec2 viewport;

out vec4 pixel;

const float PI = 3.14159265, LENS = 1.2;

void main() {
    float focal_length = LENS * max(viewport.x, viewport.y) / 2.0;
    vec3 ray = normalize(camera_to_sky * vec3((uv - 0.5) * viewport, -focal_length));
    vec2 place = vec2(atan(ray.x, 1e-20 - ray.z) / (2.0 * PI) + 0.5, acos(ray.y) / PI);
    // GL would take the jump at the seam for a huge pixel, so the mipmap is chosen here.
    float level = log2(float(textureSize(panorama, 0).x) / (2.0 * PI * focal_length));
    pixel = vec4(textureLod(panorama, place, level).rgb, 1.0);
}
