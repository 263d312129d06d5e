#version 330 core
// The diffuse light on a surface that faces one way: the mean of all that it sees. From lesson 43.
#include "sampling.glsl"

in vec3 direction;

uniform samplerCube surroundings;

out vec4 irradiance;

const int SAMPLES = 2048;
// A mipmap whose texels are wider than the gaps between the samples, so that the sun is not missed.
const float LEVEL = 4.0;

void main() {
    mat3 axes = axes_around(normalize(direction));
    vec3 sum = vec3(0.0);
    for (int number = 0; number < SAMPLES; number++) {
        sum += textureLod(surroundings, axes * cosine_sample(number, SAMPLES), LEVEL).rgb;
    }
    irradiance = vec4(sum / float(SAMPLES), 1.0);
}
