#version 330 core
// A soft dot. An alpha of zero adds it to what is there.

in vec2 offset;
flat in vec3 starlight;

out vec4 pixel;

void main() {
    float falloff = max(1.0 - dot(offset, offset), 0.0);
    pixel = vec4(starlight * falloff * falloff, 0.0);
}
