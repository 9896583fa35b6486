#version 460
// options: auto_bindings=false
#extension GL_ARM_tensors : require
uniform tensorARM<float, 2> weights;  // warning: resource has no 'binding'
layout(binding = 1) buffer Results { uint size; };
void main() { size = tensorSizeARM(weights, 0); }
