#version 460
layout(location = 0) in float x;
layout(location = 0) out float y;
void main() { y = x > 0.0 ? dFdx(x) : x; }
// optimized: OpBranchConditional
// optimized: OpDPdx
// optimized: OpPhi
