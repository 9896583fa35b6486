#version 450
#extension GL_AMD_shader_ballot : enable
#extension GL_ARB_gpu_shader_int64 : enable
layout(local_size_x = 4) in;
layout(binding = 0) buffer Output { uint o[]; };
void main() {
    uint id = gl_LocalInvocationIndex;
    o[id] = mbcntAMD(5ul);                                              // output: 0 1 1 2
    o[4 + id] = swizzleInvocationsAMD(10 + id, uvec4(3, 3, 0, 1));      // output: 13 13 10 11
    o[8 + id] = swizzleInvocationsMaskedAMD(10 + id, uvec3(31, 0, 1));  // output: 11 10 13 12
    o[12 + id] = writeInvocationAMD(id, 9u, 2);                         // output: 0 1 9 3
}
