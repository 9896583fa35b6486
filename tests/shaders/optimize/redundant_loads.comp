#version 460
layout(binding = 0) buffer Output { int o[]; };
layout(binding = 1) buffer Input { int n[]; };
shared int cell;
void main() {  // input: 4
    int twice = n[0] + n[0];
    o[0] = 1;
    o[0] = twice;  // output: 8
    cell = 5;
    o[1] = cell;  // output: 5
}
// optimized: OpLoad %int % % = OpIAdd
// optimized-not: OpStore % %int_1
