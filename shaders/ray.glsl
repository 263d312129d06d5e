// The direction that a point of the picture shows. Depth plays no part, so a near plane of any size is safe.
vec3 ray_through(mat4 to_clip, vec2 point) {
    mat4 rows = transpose(to_clip);
    return inverse(transpose(mat3(rows[0].xyz, rows[1].xyz, rows[3].xyz))) * vec3(point, 1.0);
}
