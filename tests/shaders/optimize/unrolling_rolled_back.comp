#version 460
#extension GL_EXT_control_flow_attributes : require
layout(binding = 0) buffer Output { int o[]; };
layout(binding = 1) buffer Input { int n[]; };
void main() {  // input: 3
    int sum = 0;
    [[unroll]] for (int i = 0; i < n[0]; ++i) sum += i;
    [[unroll]] for (int i = 0; i < 5000; ++i) sum += n[0];
    o[0] = sum;  // output: 15003
}
// optimized: OpLoopMerge % % Unroll
// optimized: OpLoopMerge % % Unroll
