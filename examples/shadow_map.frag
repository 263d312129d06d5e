#version 330 core

in vec3 point;
in vec3 facing;

uniform vec3 colour;
uniform vec3 sun;  // the direction towards it
uniform mat4 sun_view;
uniform sampler2DShadow depths;

out vec4 pixel;

const vec3 SUNLIGHT = vec3(1.5, 1.35, 1.15);
const vec3 SKYLIGHT = vec3(0.05, 0.07, 0.13);
const vec3 NIGHT = vec3(0.05, 0.06, 0.09);

// 1 in the sun, and 0 in shadow. Nine comparisons around the point soften the edge.
float sunshine() {
    // Clip space runs from -1 to 1, and textures and depths from 0 to 1.
    vec3 seen = (sun_view * vec4(point, 1.0)).xyz * 0.5 + 0.5;
    vec2 texel = 1.0 / vec2(textureSize(depths, 0));
    float sum = 0.0;
    for (int tap = 0; tap < 9; tap++) {
        sum += texture(depths, seen + vec3(vec2(tap % 3 - 1, tap / 3 - 1) * texel, 0.0));
    }
    return sum / 9.0;
}

void main() {
    vec3 normal = normalize(facing);
    float lambert = max(dot(normal, sun), 0.0);
    vec3 light = colour * (SUNLIGHT * lambert * sunshine() + SKYLIGHT * (1.5 + 0.5 * normal.y));
    // The floor fades into the night.
    pixel = vec4(mix(pow(light, vec3(1.0 / 2.2)), NIGHT, smoothstep(2.5, 7.5, length(point.xz))), 1.0);
}
