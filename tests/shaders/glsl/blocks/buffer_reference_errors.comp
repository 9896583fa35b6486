#version 450
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Later;
layout(buffer_reference) buffer Node { int value; };
layout(buffer_reference, buffer_reference_align = 3) buffer Odd { int value; };  // error: power of two
layout(push_constant) uniform Roots { Node node; Later later; };
void main() {
    node + 1;                // error: GL_EXT_buffer_reference2
    node * 2;                // error: '*' cannot be applied
    later.value;             // error: declared but not yet defined
    Node(1.0);               // error: the constructor of 'Node' requires one 'uint64_t' or 'uvec2', or another buffer reference
    const Node fixed_ = node;  // error: cannot be 'const'
}
