#version 450
layout(binding = 0) buffer Out { int o[]; };
layout(binding = 1) readonly buffer In { int i[]; };
// input: 1 2 3 4
// output: 3 3 9 2 3 8 2
void main() {
    ivec4 v = ivec4(i[0], i[1], i[2], i[3]);
    o[0] = v.wzyx.yz.x;
    o[1] = v.wzyx[i[0]];
    v.wx = ivec2(8, 9);
    o[2] = v.r; o[3] = v.g; o[4] = v.p; o[5] = v.q;
    o[6] = i[1].xxx.z;
}
