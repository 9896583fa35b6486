#version 460
#extension GL_EXT_control_flow_attributes : require
layout(binding = 0) buffer Output { int sum; };
layout(binding = 1) buffer Input { int first, values[]; };  // input: 1 5 7
// optimized: OpAccessChain % % %int_1 %uint_4294967295
void main() {
    [[unroll]] for (int i = 0; i < 2; ++i) {
        if (i >= first) sum += values[i - 1];  // output: 5
    }
}
