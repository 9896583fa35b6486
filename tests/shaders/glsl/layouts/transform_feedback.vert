#version 450
layout(xfb_buffer = 1, xfb_stride = 64) out;
layout(location = 0, xfb_offset = 8) out Captured { float a; dvec2 b; } captured;
layout(location = 3, xfb_buffer = 2, xfb_offset = 4) out vec2 alone;
void main() { alone = vec2(captured.a = 1); }
// spirv: OpExecutionMode % Xfb
// spirv: OpMemberDecorate %Captured 1 Offset 16
// spirv: OpDecorate %captured XfbStride 64
// spirv: OpDecorate %alone XfbStride 12
