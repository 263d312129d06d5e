#version 330 core
// One tile of an exported map.

#include "planet.glsl"
#include "palette.glsl"

uniform sampler2D tile_heights;
uniform sampler2D tile_marks;
uniform vec2 corner;
uniform vec2 map_size;
uniform int layer;  // counts along `Layer` in flat_map.rs

out vec4 pixel;

const float WAVES_ROUGHNESS = 0.35, GLASS_ROUGHNESS = 0.12;

void main() {
    // Maps count rows from the top, and GL from the bottom.
    vec2 place = vec2(gl_FragCoord.x, float(textureSize(tile_heights, 0).y) - gl_FragCoord.y);
    float height = texelFetch(tile_heights, ivec2(place), 0).r * 2.0 - 1.0;
    vec3 marks = texelFetch(tile_marks, ivec2(place), 0).rgb;
    vec4 ground = ground_colour((corner + place) / map_size, height, marks, fwidth(height));

    float roughness = mix(1.0, mix(WAVES_ROUGHNESS, GLASS_ROUGHNESS, polish), ground.a * (1.0 - glow));
    vec3 layers[3] = vec3[](ground.rgb, vec3(1.0, roughness, 0.0), ground.rgb * ground.a * glow);
    pixel = vec4(layers[layer], 1.0);
}
