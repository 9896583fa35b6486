#version 450
layout(points) in;
layout(line_strip, points, max_vertices = 1, max_vertices = 2) out;
void main() {}
// spirv: OpExecutionMode % OutputPoints
// spirv: OpExecutionMode % OutputVertices 2
