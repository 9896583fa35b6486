#version 460
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_null_initializer : require
layout(buffer_reference) buffer Node { int value; };
layout(binding = 0) buffer Output { uvec2 address; int count; };
struct List { Node ends[2]; int count; };
void main() {
    List list = {};
    address = uvec2(list.ends[1]) + 1;  // output: 1 1 2
    count = list.count + 2;
}
