#version 450
layout(binding = 0) buffer Data { float a, b, result; };
float copyPrecisely(float x) { precise float y = x; return y; }
void main() { result = copyPrecisely(a * b + 1.0); }
// spirv-not: NoContraction
// optimized-not: NoContraction
