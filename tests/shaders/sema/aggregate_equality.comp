#version 450
layout(binding = 0) buffer Out { int o[]; };
layout(binding = 1) readonly buffer In { int i[]; };
// input: 1 2
// output: 1 0 1 1 0
struct S { int a; vec2 b[2]; mat2 m; };
S make(int n) { return S(1, vec2[](vec2(0), vec2(0, n)), mat2(n)); }
void main() {
    o[0] = int(make(i[0]) == make(1));
    o[1] = int(make(i[0]) == make(i[1]));
    o[2] = int(make(i[0]) != make(i[1]));
    o[3] = int(mat2(i[0]) != mat2(1, 0, 0, 2));
    o[4] = int(ivec2(i[0], i[1]) != ivec2(1, 2));
}
