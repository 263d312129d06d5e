#version 330 core

in vec2 place;  // on the disc itself, before any matrix

uniform vec3 colour;

out vec4 pixel;

void main() {
    // A dark edge makes it look round, and stripes show that it spins.
    float roundness = mix(1.0, 0.45, pow(length(place), 3.0));
    float stripes = 0.93 + 0.07 * sin(11.0 * place.y);
    pixel = vec4(colour * roundness * stripes, 1.0);
}
