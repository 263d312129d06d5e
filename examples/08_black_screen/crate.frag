#version 330 core

in vec2 map_uv;

uniform sampler2D map;

out vec4 pixel;

void main() {
    pixel = vec4(texture(map, map_uv).rgb, 1.0);
}
