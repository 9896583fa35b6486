#version 460
#extension GL_EXT_control_flow_attributes : require
layout(binding = 0) buffer Output { int o[]; };
layout(binding = 1) buffer Input { int n[]; };
void main() {  // input: 1 2 3
    int squares[3];
    [[unroll]] for (int i = 0; i < 3; ++i) squares[i] = n[i] * n[i];
    int sum = 0, k = 0;
    [[unroll]] do sum += squares[k]; while (++k < 3);
    do {
        if (sum > 100) continue;
        sum += 1;
    } while (false);
    o[0] = sum;  // output: 15
}
// optimized-not: OpLoopMerge
// optimized-not: OpVariable % Function
