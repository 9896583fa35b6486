#version 450
layout(binding = 0) buffer Out { int o[]; };
layout(binding = 1) readonly buffer In { int i[]; };
// input: 1
// output: 3 1 2 20 10 3 7.0
int g;
void twice(inout int a, inout int b) { a += 1; b += 2; }
void readsGlobal(inout int a) { a += 1; o[1] = g; }
void swap(inout ivec2 v) { v = v.yx; }
void seven(out int n) { n = 7; }
void main() {
    int n = i[0];
    twice(n, n);
    o[0] = n;
    g = i[0];
    readsGlobal(g);
    o[2] = g;
    ivec3 v = ivec3(10, 20, 3) * i[0];
    swap(v.yx);
    o[3] = v.x; o[4] = v.y; o[5] = v.z;
    float converted;
    seven(converted);
    o[6] = floatBitsToInt(converted);
}
