#version 330 core

layout(triangles) in;
layout(triangle_strip, max_vertices = 3) out;

in Corner {
    vec3 position;
    vec2 uv;
} corners[];

uniform mat4 view_projection;
uniform float blast, size;

out vec2 map_uv;
flat out vec3 normal;
flat out float heat;

const vec3 IMPACT = vec3(0.94, 0.34, 0.0);

// A number from 0 to 1 that is the same for a triangle in every frame.
float luck() {
    return fract(437.585 * sin(float(gl_PrimitiveIDIn)));
}

void main() {
    vec3 a = corners[0].position, b = corners[1].position, c = corners[2].position;
    vec3 centre = (a + b + c) / 3.0, outwards = normalize(cross(b - a, c - a));
    float flight = blast * pow(max(dot(centre, IMPACT), 0.0), 2.0) * (0.15 + luck() * luck());

    for (int number = 0; number < 3; number++) {
        vec3 moved = mix(centre, corners[number].position, size) + outwards * flight;
        gl_Position = view_projection * vec4(moved, 1.0);
        map_uv = corners[number].uv;
        normal = outwards;
        heat = flight;
        EmitVertex();
    }
    EndPrimitive();
}
