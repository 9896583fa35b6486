#version 460
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) uniform sampler2D grid[2][3];
layout(binding = 1) buffer Cell { vec4 tint; } cells[][4];
layout(location = 0) flat in uint row;
layout(location = 0) out vec4 color;
// spirv: OpCapability StorageBufferArrayNonUniformIndexing
// spirv: OpTypeArray % %uint_6
// spirv: OpAccessChain % %grid %int_5
// spirv: OpIMul %int % %int_4
// spirv: OpIAdd %int % %int_1
void main() { color = texture(grid[1][2], vec2(0)) * cells[nonuniformEXT(row)][1].tint; }
