#version 450
#extension GL_EXT_demote_to_helper_invocation : require
#extension GL_EXT_terminate_invocation : require
layout(depth_greater) out float gl_FragDepth;
layout(early_fragment_tests) in;
in float gl_ClipDistance[2];
void main() {
    if (gl_FrontFacing) demote;
    if (gl_ClipDistance[gl_SampleID] < 0) terminateInvocation;
    gl_FragDepth = gl_FragCoord.z;
    gl_SampleMask[0] = gl_SampleMaskIn[0] + gl_MaxDrawBuffers;
}
// spirv: OpExecutionMode % DepthGreater
// spirv: OpDemoteToHelperInvocation
// spirv: OpTerminateInvocation
