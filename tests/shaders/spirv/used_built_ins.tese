#version 460
#extension GL_ARB_shader_viewport_layer_array : require
// options: target=vulkan1.1
layout(triangles) in;
void main() {
    gl_PointSize = gl_in[0].gl_ClipDistance[0];
    gl_Layer = 1;
}
// spirv: OpCapability TessellationPointSize
// spirv: OpCapability ClipDistance
// spirv: OpExtension "SPV_EXT_shader_viewport_index_layer"
