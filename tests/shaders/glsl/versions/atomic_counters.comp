#version 450
// options: target=opengl
layout(binding = 1, offset = 8) uniform atomic_uint;
layout(binding = 1) uniform atomic_uint first, second;
void main() { atomicCounterIncrement(first); atomicCounterDecrement(second); }
// spirv: OpDecorate %first Offset 8
// spirv: OpDecorate %second Offset 12
