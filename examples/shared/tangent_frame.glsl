// The surface's own axes in the world: the way right on its map, the way up, and its normal.
// From lesson 36.
mat3 tangent_frame(vec3 position, vec3 normal, vec2 uv) {
    // Two steps to neighbouring pixels, once in the world and once on the map.
    mat2x3 in_world = mat2x3(dFdx(position), dFdy(position));
    mat2 on_map = mat2(dFdx(uv), dFdy(uv));
    // Its columns are the steps in the world for a step in u alone, and in v alone.
    mat2x3 axes = in_world * inverse(on_map);
    return mat3(normalize(axes[0]), -normalize(axes[1]), normal);
}
