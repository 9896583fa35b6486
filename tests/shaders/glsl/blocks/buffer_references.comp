#version 450
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_ARB_gpu_shader_int64 : require
layout(buffer_reference) buffer Node;
layout(buffer_reference, buffer_reference_align = 8) buffer Node { Node next; int value; };
layout(buffer_reference, buffer_reference_align = 4) buffer Word { uint word; };
layout(binding = 0) buffer Output { uint ahead, back, indexed; int apart; };
layout(binding = 1) buffer Input { uvec2 address; int follows; };  // input: 1024u 0u 0
void main() {
    Node node = Node(address);
    ahead = uint(uint64_t(node + 2));    // output: 1056u
    Node earlier = node;
    earlier -= 3;
    back = uvec2(earlier).x;             // output: 976u
    indexed = uvec2(Word(node)[5]).x;    // output: 1044u
    apart = int(earlier - node);         // output: -3
    if (follows != 0) apart = node.next.value;
}
