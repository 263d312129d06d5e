#version 330 core

in vec3 world_normal;
in vec2 map_uv;

uniform sampler2D map;
uniform vec3 sun;
uniform float brightness, gamma;

out vec4 pixel;

const float AMBIENT = 0.005;

void main() {
    float lambert = max(dot(normalize(world_normal), sun), 0.0);
    vec3 light = texture(map, map_uv).rgb * (AMBIENT + brightness * lambert);
    // The screen will raise this to the power 2.2. With a gamma of 1, nothing makes up for that.
    pixel = vec4(pow(light, vec3(1.0 / gamma)), 1.0);
}
