layout(std140) uniform Scene {
    mat4 view_projection;
    vec3 sun;  // the direction towards it
    float time;
};

const float PLANET_RADIUS = 2.8;

// Lambert's diffuse light, with a little from the stars, encoded for the screen.
vec4 lit(vec3 colour, vec3 normal, float sunshine) {
    vec3 light = 1.5 * sunshine * max(dot(normalize(normal), sun), 0.0) + vec3(0.008, 0.01, 0.02);
    return vec4(pow(colour * light, vec3(1.0 / 2.2)), 1.0);
}
