#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_shader_16bit_storage : require
layout(buffer_reference) buffer Colors { f16vec4 first; };
layout(push_constant) uniform Constants { Colors colors; };
layout(location = 0) out vec4 color;
// optimized-not: OpCapability StoragePushConstant16
// optimized-not: OpCapability Float16
// optimized: OpTypeForwardPointer
void main() { color = vec4(colors.first); }
