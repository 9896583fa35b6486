#version 460
#extension GL_EXT_shader_64bit_indexing : require
#extension GL_ARB_gpu_shader_int64 : require
// Without the pragma, only the capability makes a length of 64 bits valid.
layout(binding = 0) buffer Data { int64_t count; float values[]; };
// ir: uint64_t = ArrayLength
void main() { count = values.length64(); }
