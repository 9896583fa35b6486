#version 450
#extension GL_ARB_shader_ballot : require
#extension GL_ARB_gpu_shader_int64 : require
#extension GL_KHR_shader_subgroup_ballot : require
layout(binding = 0) buffer Output { uint arb, khr; };
void main() {
    arb = uint(gl_SubGroupEqMaskARB);  // output: 1u
    khr = gl_SubgroupLeMask.x;         // output: 1u
}
