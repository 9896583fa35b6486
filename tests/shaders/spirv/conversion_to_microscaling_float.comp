#version 460
#extension GL_EXT_float_e2m1 : require
layout(binding = 0) buffer Data { float value; };
void main() { value = float(floate2m1_t(value)); }  // error: requires a constant operand in Vulkan
