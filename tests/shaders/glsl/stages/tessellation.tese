#version 320 es
layout(quads, cw) in;
void main() { gl_Position = gl_in[0].gl_Position * gl_TessCoord.x; }
// spirv: OpExecutionMode % VertexOrderCw
// spirv: OpExecutionMode % SpacingEqual
// spirv-not: VertexOrderCcw
