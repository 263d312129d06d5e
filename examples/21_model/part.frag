#version 330 core
#include "light.glsl"

in vec3 world_position;
in vec3 world_normal;
in vec3 vertex_colour;
in vec2 map_uv;

uniform vec4 colour;
uniform sampler2D map;
uniform float metallic, roughness;
uniform vec3 eye;

out vec4 pixel;

const vec3 SUN = vec3(-0.36, 0.48, 0.8);
const vec3 AMBIENT = vec3(0.04, 0.05, 0.08);

void main() {
    vec3 paint = colour.rgb * vertex_colour * texture(map, map_uv).rgb;
    // A rough translation of glTF's material into that of lesson 10. Lesson 42 does it properly.
    vec3 diffuse = paint * (1.0 - 0.5 * metallic);
    vec3 specular = mix(vec3(0.5), 2.0 * paint, metallic) * (1.0 - roughness);
    float shininess = mix(120.0, 4.0, sqrt(roughness));

    // The back of a double-sided part faces the other way. Lesson 22 explains this.
    vec3 normal = normalize(gl_FrontFacing ? world_normal : -world_normal);
    vec3 to_eye = normalize(eye - world_position);
    vec3 light = diffuse * (AMBIENT + lambert(normal, SUN)) + specular * blinn_phong(normal, SUN, to_eye, shininess);
    pixel = vec4(to_srgb(light), 1.0);
}
