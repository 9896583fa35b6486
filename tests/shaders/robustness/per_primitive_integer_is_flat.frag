#version 450
#extension GL_EXT_mesh_shader : require
layout(location = 0) perprimitiveEXT in uint material;  // spirv: OpDecorate %material Flat
layout(location = 0) out uint result;
void main() { result = material; }
