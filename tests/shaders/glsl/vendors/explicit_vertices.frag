#version 450
#extension GL_AMD_shader_explicit_vertex_parameter : require
#extension GL_NV_explicit_typecast : require
layout(location = 0) __explicitInterpAMD in vec2 corner;
layout(location = 0) out ivec2 result;
void main() { result = (ivec2)interpolateAtVertexAMD(corner, 1) + (int)gl_BaryCoordSmoothAMD.x; }
// spirv: InterpolateAtVertexAMD
// spirv: OpConvertFToS
