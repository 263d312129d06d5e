#version 330 core
#include "light.glsl"

flat in vec3 lamp;
flat in vec3 lamp_colour;

uniform sampler2D positions, normals, colours;
uniform vec3 eye;
uniform float reach;

out vec4 light;

// The lamp itself: a dot where the ray to the surface passes close by it.
float bulb(vec3 surface) {
    float miss = length(cross(normalize(surface - eye), lamp - eye));
    bool is_hidden = distance(eye, surface) < distance(eye, lamp);
    return is_hidden ? 0.0 : 12.0 * exp(-2500.0 * miss * miss);
}

void main() {
    ivec2 here = ivec2(gl_FragCoord.xy);
    vec4 position = texelFetch(positions, here, 0);
    vec3 normal = texelFetch(normals, here, 0).xyz, paint = texelFetch(colours, here, 0).rgb;

    // The inverse square law, brought down to exactly 0 at the lamp's reach.
    vec3 offset = lamp - position.xyz;
    float fade = 1.0 - smoothstep(0.4 * reach, reach, length(offset));
    float arriving = 0.45 * fade / (0.05 + dot(offset, offset));
    vec3 reflected = paint * arriving * lambert(normal, normalize(offset));
    light = vec4(lamp_colour * (reflected + position.a * bulb(position.xyz)), 1.0);
}
