#version 330 core

layout(location = 0) in vec3 position;

uniform mat4 view_projection;
uniform float time, reach;

flat out vec3 lamp;
flat out vec3 lamp_colour;

// A coarse ball's flat faces lie inside the true one, so it is made a little larger.
const float MARGIN = 1.08;

void main() {
    // Each lamp works out its orbit and its hue from its number. The odd factors only scatter them:
    // `fract` of their multiples fills 0 to 1 evenly, with no pattern that the eye would notice.
    float number = float(gl_InstanceID);
    float radius = 5.6 * sqrt(fract(0.7549 * number + 0.02));
    float angle = 2.4 * number + 0.5 * time / (1.0 + radius);
    lamp = vec3(radius * sin(angle), 0.22 + 1.4 * pow(fract(0.5698 * number), 6.0), radius * cos(angle));
    lamp_colour = pow(0.5 + 0.5 * cos(1.3 * number + vec3(0.0, 2.1, 4.2)), vec3(2.0)) + 0.02;
    gl_Position = view_projection * vec4(lamp + MARGIN * reach * position, 1.0);
}
