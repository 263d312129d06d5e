#version 330 core

in vec2 map_uv;

uniform vec3 colour;
uniform float alpha;

out vec4 pixel;

void main() {
    // The edge of a pane is paler, and less clear.
    vec2 from_middle = abs(map_uv * 2.0 - 1.0);
    float edge = smoothstep(0.9, 1.0, max(from_middle.x, from_middle.y));
    pixel = vec4(mix(colour, vec3(1.0), 0.5 * edge), mix(alpha, 1.0, edge));
}
