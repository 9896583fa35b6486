#version 460
layout(binding = 0) buffer Output { int o[]; };
layout(binding = 1) buffer Input { int n[]; };
void main() {
    for (int i = 0; i < n[0]; ++i) o[i] = i + 1;  // input: 3
}  // output: 1 2 3
// optimized: OpPhi
// optimized: OpLoopMerge % % None OpBranchConditional
// optimized-not: OpSelectionMerge
