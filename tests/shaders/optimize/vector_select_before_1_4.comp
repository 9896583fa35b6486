#version 460
// options: target=vulkan1.1
layout(binding = 0) buffer Output { ivec2 result; };
layout(push_constant) uniform Input { ivec2 a, b; int which; };  // input: 1 2 3 4 0
void main() { result = which > 0 ? a : b + 1; }  // output: 4 5
// optimized: OpSelect
// optimized-not: OpBranch
