#version 450
#extension GL_EXT_shared_memory_block : require
layout(std140, row_major) shared;
shared Tile { float weights[4]; mat2 rotation; };
void main() { weights[1] = rotation[0][1]; }
// spirv: ArrayStride 16
// spirv: OpMemberDecorate %Tile 1 RowMajor
