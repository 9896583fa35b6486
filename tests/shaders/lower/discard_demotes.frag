#version 460
// options: target=vulkan1.3
layout(location = 0) in float alpha;
layout(location = 0) out float slope;
void main() {
    if (alpha < 0.5) discard;  // spirv: OpDemoteToHelperInvocation
    slope = dFdx(alpha);       // spirv-not: OpTerminateInvocation
}
