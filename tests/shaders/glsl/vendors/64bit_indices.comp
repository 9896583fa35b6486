#version 460
#extension GL_EXT_shader_64bit_indexing : require
#extension GL_ARB_gpu_shader_int64 : require
#pragma shader_64bit_indexing
#pragma promote_uint32_indices
layout(binding = 0) buffer Data { uint at; int64_t count; float values[]; };
void main() {
    values[at] = values[5000000000ul];  // ir: UConvert
    count = values.length64();
}
