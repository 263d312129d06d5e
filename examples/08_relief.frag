#version 330 core

in vec3 point;
in vec3 sphere_normal;

uniform bool true_normals;

out vec4 pixel;

void main() {
    // The steps to the next pixel across and the next one up both lie in the surface.
    vec3 surface_normal = cross(dFdx(point), dFdy(point));
    vec3 normal = normalize(true_normals ? surface_normal : sphere_normal);
    float light = max(dot(normal, normalize(vec3(-1.0, 0.7, 0.9))), 0.0);
    pixel = vec4(vec3(0.9, 0.78, 0.62) * (0.1 + light), 1.0);
}
