#version 330 core
// A shadow map needs only depths, which GL writes by itself.

void main() {}
