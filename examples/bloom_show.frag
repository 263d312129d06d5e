#version 330 core

in vec2 place;

uniform sampler2D scene, blurred;
uniform float bloom;

out vec4 pixel;

void main() {
    vec3 light = texture(scene, place).rgb + bloom * texture(blurred, place).rgb;
    // Tone mapping: like film, it nears white and never gets there.
    vec3 shown = 1.0 - exp(-light);
    pixel = vec4(pow(shown, vec3(1.0 / 2.2)), 1.0);
}
