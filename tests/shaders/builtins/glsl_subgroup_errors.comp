#version 450
// options: target=vulkan1.1
#extension GL_KHR_shader_subgroup_ballot : enable
#extension GL_KHR_shader_subgroup_clustered : enable
#extension GL_EXT_shader_explicit_arithmetic_types : enable
void main() {
    subgroupClusteredAdd(1, 3);                     // error: a power of two
    subgroupBroadcast(1, gl_LocalInvocationIndex);  // error: requires a constant invocation index before SPIR-V 1.5
    subgroupBroadcastFirst(int8_t(1));              // error: GL_EXT_shader_subgroup_extended_types_int8
    subgroupAdd(1);                                 // error: GL_KHR_shader_subgroup_arithmetic
}
