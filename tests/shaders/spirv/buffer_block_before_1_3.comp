#version 460
// options: target=vulkan1.0
layout(binding = 0) buffer Output { int o[]; };
layout(binding = 1) buffer Input { int n[]; };
void main() { o[0] = n[0]; }  // input: 4
// output: 4
// spirv: OpDecorate %Output BufferBlock
// spirv-not: StorageBuffer
