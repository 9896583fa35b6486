#version 450
#extension GL_EXT_scalar_block_layout : require
layout(row_major) uniform;
layout(binding = 0) uniform A { float x[2]; mat2x3 m; layout(column_major) mat2 n; } a;
// spirv: OpMemberDecorate %A 1 Offset 32
// spirv: OpMemberDecorate %A 2 Offset 80
layout(binding = 1) buffer B { float x[2]; layout(offset = 32) vec3 v; layout(align = 64) float y; } b;
// spirv: OpMemberDecorate %B 1 Offset 32
// spirv: OpMemberDecorate %B 2 Offset 64
layout(push_constant, scalar) uniform C { float x; vec3 v; } c;
// spirv: OpMemberDecorate %C 1 Offset 4
void main() { gl_Position = vec4(a.m[0], b.y) + c.v.xyzz; }
