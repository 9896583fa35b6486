#version 460
layout(binding = 0) buffer Output { int o[]; };
layout(binding = 1) buffer Input { int n[]; };
const int kTable[3] = int[](10, 20, 30);
int[3] make(int a) { return int[](a, a + 1, a + 2); }
void main() {  // input: 2 1
    o[0] = kTable[n[0]];                             // output: 30
    o[1] = make(n[1])[n[0]];                         // output: 3
    o[2] = (ivec3(n[0]) * ivec3(1, 2, 3))[n[1]];     // output: 4
    o[3] = int((mat2(1, 2, 3, 4) * n[0])[n[1]].y);   // output: 8
}
