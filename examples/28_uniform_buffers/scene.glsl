struct Lamp {
    vec3 direction;
    vec3 colour;
    float strength;
};

layout(std140) uniform Scene {
    mat4 view_projection;
    vec3 eye;
    float time;
    Lamp lamps[2];
};
