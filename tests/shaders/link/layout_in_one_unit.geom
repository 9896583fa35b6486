#version 450
// options: link=layout_in_one_unit.geom.unit
// spirv: OpExecutionMode % InputLines
// spirv: Location 5
layout(points, max_vertices = 1) out;
in vec4 tint[];
void main() { gl_Position = tint[1]; EmitVertex(); }
