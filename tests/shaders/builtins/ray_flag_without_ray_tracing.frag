#version 460
#extension GL_EXT_ray_flags_primitive_culling : require
layout(location = 0) out uint flags;
// spirv-not: RayTraversalPrimitiveCullingKHR
// spirv: OpStore %flags %uint_256
void main() { flags = gl_RayFlagsSkipTrianglesEXT; }
