#version 450
layout(constant_id = 7) gl_MaxDrawBuffers;
layout(location = 0) out int count;
void main() { count = gl_MaxDrawBuffers; }
// spirv: OpDecorate %gl_MaxDrawBuffers SpecId 7
