#version 450
invariant gl_Position;
layout(location = 0) out float fog;
invariant fog;
void main() { fog = gl_Position.x = gl_ClipDistance[2] = 1.0; }
// spirv: OpMemberDecorate %gl_PerVertex 0 Invariant
// optimized: OpDecorate %fog Invariant
