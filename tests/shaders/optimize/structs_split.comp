#version 460
layout(binding = 0) buffer Output { int o[]; };
layout(binding = 1) buffer Input { int n[]; };
struct Inner { int a; ivec2 b; };
struct Outer { Inner inner[2]; int c; };
void swap(inout Inner x, inout Inner y) { Inner t = x; x = y; y = t; }
void main() {  // input: 1 2
    Outer s = Outer(Inner[](Inner(n[0], ivec2(3, 4)), Inner(n[1], ivec2(5, 6))), 0);
    for (int i = 0; i < n[0]; ++i) swap(s.inner[0], s.inner[1]);
    s.inner[1].b[n[0]] = 9;
    o[0] = s.inner[0].a;    // output: 2
    o[1] = s.inner[1].b.y;  // output: 9
    o[2] = s.inner[0].b[n[0]];  // output: 6
}
// optimized-not: OpTypeStruct %int %v2int
// optimized-not: OpVariable % Function
