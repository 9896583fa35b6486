#version 450
#extension GL_EXT_null_initializer : require
struct Counts { int a; vec2 b; };
layout(binding = 0) buffer Output { int a; float b; };
void main() {
    Counts counts[2] = {};
    a = counts[1].a + 1;     // output: 1
    b = counts[0].b.y - 1;   // output: -1.0
}
