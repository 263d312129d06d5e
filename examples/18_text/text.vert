#version 330 core
// A corner's xy is in pixels from the middle of the window, and zw in texels from the atlas's top left.

layout(location = 0) in vec4 corner;

uniform vec2 pixel_size;

out vec2 texel;

void main() {
    texel = corner.zw;
    gl_Position = vec4(corner.xy * pixel_size, 0.0, 1.0);
}
