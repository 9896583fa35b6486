#version 460
layout(binding = 0) buffer Output { int o[]; };
layout(binding = 1) buffer Input { int n[]; };
int calls;
int f0(int x) { ++calls; return x * 3 + 1; }
#define TWICE(outer, inner) int outer(int x) { return inner(inner(x)) & 0xFF; }
TWICE(f1, f0) TWICE(f2, f1) TWICE(f3, f2) TWICE(f4, f3) TWICE(f5, f4) TWICE(f6, f5) TWICE(f7, f6) TWICE(f8, f7)
TWICE(f9, f8) TWICE(f10, f9)
void main() {  // input: 5
    calls = 0;
    o[0] = f10(n[0]);  // output: 5
    o[1] = calls;      // output: 1024
}
// optimized: OpFunctionCall
