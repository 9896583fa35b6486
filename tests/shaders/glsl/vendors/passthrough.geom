#version 450
#extension GL_NV_geometry_shader_passthrough : require
#extension GL_NV_viewport_array2 : require
layout(triangles) in;
layout(passthrough, location = 0) in vec2 uv[];
layout(viewport_relative) out int gl_Layer;
void main() { gl_Layer = gl_ViewportMask[0] = int(uv[0].x); }
// spirv: OpExecutionMode % OutputVertices 3
// spirv: OpDecorate %uv PassthroughNV
// spirv: OpDecorate %gl_Layer ViewportRelativeNV
