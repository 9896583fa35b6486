#version 460
layout(binding = 0) buffer Output { int o[]; };
layout(binding = 1) buffer Input { int n[]; };
void main() {  // input: 7
    int zero = 0, one = 1, x = n[0];
    o[0] = (x + zero) * one / one << zero;        // output: 7
    o[1] = (x - x) | (x ^ x) | (x & zero) | x % one;  // output: 0
    o[2] = -(-x) & ~zero;                         // output: 7
    o[3] = (x + one + 2) + 3;                     // output: 13
    o[4] = int(uint(x) * uint(one));              // output: 7
    o[5] = !(x < 3) && x == x ? 1 : 2;            // output: 1
}
// optimized: OpIAdd %int % %int_6
// optimized: OpSGreaterThanEqual
// optimized-not: OpIMul
// optimized-not: OpBitcast
// optimized-not: OpSNegate
// optimized-not: OpLogical
