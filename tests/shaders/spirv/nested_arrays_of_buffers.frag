#version 460
#extension GL_EXT_shader_16bit_storage : require
// options: target=opengl
// spirv: OpMemberDecorate %Cell 0 NonWritable
readonly buffer Cell { int16_t item; } cells[2][2];
layout(location = 0) out int item;
void main() { item = int(cells[1][0].item); }
