#version 330 core
// Places the corner of a glyph's quad.

layout(location = 0) in vec4 corner;  // xy on screen and zw in the atlas, both in pixels
layout(location = 1) in vec4 colour;

uniform vec2 size;

out vec2 texel;
flat out vec4 ink;

void main() {
    texel = corner.zw;
    ink = vec4(colour.rgb * colour.a, colour.a);  // premultiplied, as the blend function expects
    gl_Position = vec4((corner.xy / size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
