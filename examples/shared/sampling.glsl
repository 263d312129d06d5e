// Directions that are spread evenly above a surface. From lesson 41.

// Steps of this angle never line up, as with the seeds of a sunflower.
const float GOLDEN_ANGLE = 2.39996323;

// Three axes at right angles, of which z is the normal.
mat3 axes_around(vec3 normal) {
    vec3 right = normalize(cross(abs(normal.y) < 0.99 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0), normal));
    return mat3(right, cross(normal, right), normal);
}

// One of some points that fill a disc, lifted onto the dome above it. The directions are then
// densest along z, in just the way of Lambert's cosine.
vec3 cosine_sample(int number, int count) {
    float area = (float(number) + 0.5) / float(count), angle = GOLDEN_ANGLE * float(number);
    return vec3(sqrt(area) * vec2(cos(angle), sin(angle)), sqrt(1.0 - area));
}
