#version 460
#extension GL_ARM_tensors : require
layout(binding = 0) uniform tensorARM<int, 2> grid;
void main() {
    int row[2];
    tensorReadARM(grid, uint[](0, tensorSizeARM(grid, 1) - 2), row, gl_TensorOperandsOutOfBoundsValueARM, -1);
    tensorWriteARM(grid, uint[](1, 1), row[0]);
}
// ir: TensorQuerySizeARM
// ir: TensorReadARM
// ir: TensorWriteARM
