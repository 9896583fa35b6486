#version 450
#extension GL_EXT_buffer_reference2 : require
#extension GL_ARB_gpu_shader_int64 : require
layout(buffer_reference, buffer_reference_align = 8) buffer Item { vec4 colour; int id; };
const int kItemSize = int(uint64_t(Item(0ul) + 1));
layout(binding = 0) buffer Output { int size; };
void main() {
    int bytes[kItemSize];
    size = bytes.length();  // output: 24
}
