#version 310  // error: unknown GLSL version 310
void main() {}
