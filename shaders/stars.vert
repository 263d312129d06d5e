#version 330 core
// A small triangle for each star. There are no buffers: a hash of the star's number gives its
// place, size and colour.

uniform mat3 sky_to_camera;
uniform vec2 viewport;
uniform float focal_length;

out vec2 offset;
flat out vec3 starlight;

// Multiplying carries low bits up, and shifting carries high bits down.
float random(inout uint state) {
    state = (state ^ (state >> 15)) * 0x2C1B3C6Du + 1u;
    state = (state ^ (state >> 12)) * 0x297A2D39u;
    return float(state >> 8) / 16777216.0;
}

void main() {
    uint state = uint(gl_VertexID / 3);
    // An even height along the axis spreads points evenly over a sphere.
    float y = random(state) * 2.0 - 1.0;
    float longitude = random(state) * radians(360.0);
    vec3 seen = sky_to_camera * vec3(vec2(sin(longitude), cos(longitude)) * sqrt(1.0 - y * y), y).xzy;

    float brightness = pow(random(state), 6.0);
    starlight = mix(vec3(0.65, 0.78, 1.0), vec3(1.0, 0.86, 0.7), random(state)) * (0.22 + 0.9 * brightness);

    // This triangle just holds a circle of radius 1.
    offset = vec2[](vec2(0.0, 2.0), vec2(-1.732, -1.0), vec2(1.732, -1.0))[gl_VertexID % 3];
    float radius = (1.3 + 0.9 * brightness) * max(viewport.y / 1080.0, 1.0);
    vec2 centre = seen.xy * 2.0 * focal_length;
    gl_Position = vec4((centre + offset * radius * 2.0 * -seen.z) / viewport, 0.0, -seen.z);
}
