#version 450
layout(points) in;
layout(points, max_vertices = 1) out;
layout(xfb_buffer = 1, xfb_offset = 8) out int gl_Layer;
void main() { gl_Layer = 1; }
// spirv: OpDecorate %gl_Layer Offset 8
// spirv: OpDecorate %gl_Layer XfbBuffer 1
