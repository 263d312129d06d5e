#version 330 core

in vec3 world_normal;

uniform vec3 sun;  // the direction towards it
uniform vec3 paint;
uniform float ambient;
uniform bool show_normals;

out vec4 pixel;

const vec3 SUNLIGHT = vec3(1.0, 0.96, 0.88);
const vec3 STARLIGHT = vec3(0.7, 0.8, 1.2);

float lambert(vec3 normal, vec3 to_light) {
    return max(dot(normal, to_light), 0.0);
}

void main() {
    // Scaling changes a normal's length, and so does blending it across a triangle.
    vec3 normal = normalize(world_normal);
    vec3 light = ambient * STARLIGHT + SUNLIGHT * lambert(normal, sun);
    pixel = vec4(show_normals ? normal * 0.5 + 0.5 : paint * light, 1.0);
}
