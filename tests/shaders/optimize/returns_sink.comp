#version 460
layout(binding = 0) buffer Output { int o[]; };
layout(binding = 1) buffer Input { int n[]; };
int sign_(int x) {
    if (x < 0) return -1;
    if (x == 0) return 0;
    return 1;
}
void main() { o[0] = sign_(n[0]) + 10 * sign_(n[1]) + 100 * sign_(n[2]); }  // input: -5 0 9
// output: 99
// optimized: OpSelect
// optimized-not: OpBranch
// optimized-not: OpFunctionCall
