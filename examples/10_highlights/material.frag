#version 330 core

struct Material {
    vec3 diffuse;  // the share of each colour that it scatters
    vec3 specular;  // the share that it mirrors
    float shininess;
};

in vec3 world_position;
in vec3 world_normal;

uniform Material material;
uniform vec3 eye, sun;
uniform bool use_halfway;

out vec4 pixel;

const vec3 AMBIENT = vec3(0.12, 0.14, 0.2);

// How nearly the mirrored ray hits the eye.
float phong(vec3 normal, vec3 to_light, vec3 to_eye, float shininess) {
    return pow(max(dot(reflect(-to_light, normal), to_eye), 0.0), shininess);
}

// How nearly the surface faces the way that a mirror would have to.
float blinn_phong(vec3 normal, vec3 to_light, vec3 to_eye, float shininess) {
    vec3 halfway = normalize(to_light + to_eye);
    return pow(max(dot(normal, halfway), 0.0), shininess);
}

void main() {
    vec3 normal = normalize(world_normal);
    vec3 to_eye = normalize(eye - world_position);
    float lambert = max(dot(normal, sun), 0.0);
    float highlight = use_halfway ? blinn_phong(normal, sun, to_eye, material.shininess)
                                  : phong(normal, sun, to_eye, material.shininess);
    // The night side has no sun to mirror.
    highlight *= smoothstep(0.0, 0.2, lambert);
    pixel = vec4(material.diffuse * (AMBIENT + lambert) + material.specular * highlight, 1.0);
}
