#version 460
#extension GL_ARM_tensors : require
layout(binding = 0) readonly uniform tensorARM<int, 2> grid;
layout(binding = 1) uniform tensorARM<int, 0> flat_;   // error: the rank must be a constant from 1 to 64
void main() {
    int value;
    tensorWriteARM(grid, uint[](0, 0), 1);             // error: cannot write a 'readonly' tensor
    tensorReadARM(grid, uint[](0), value);             // error: no matching function
    tensorReadARM(grid, uint[](0, 0), value, 2u);      // error: has a tensor operands mask that does not match its remaining arguments
    tensorSizeARM(grid, 2);                            // error: less than the tensor's rank
}
