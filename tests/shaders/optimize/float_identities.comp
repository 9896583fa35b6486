#version 460
layout(binding = 0) buffer Output { float loose, scaled, negated, kept; };
layout(binding = 1) buffer Input { float x; };  // input: 3.0
void main() {
    float zero = 0.0, one = 1.0;
    loose = x * one + zero;        // output: 3.0
    scaled = x * 2.0 * 4.0;        // output: 24.0
    negated = 1.0 + x * -one;      // output: -2.0
    precise float p = x / one;
    kept = p;                      // output: 3.0
}
// optimized: OpFMul %float % %float_8
// optimized: OpFSub
// optimized: OpFDiv
// optimized-not: OpFAdd
