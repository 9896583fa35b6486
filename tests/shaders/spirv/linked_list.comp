#version 460
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Node;
layout(buffer_reference, buffer_reference_align = 16) buffer Node { Node next; float weight; vec4 colours[2]; };
layout(push_constant) uniform Root { Node head; };
float weightOf(Node node) { return node.weight; }
void main() {
    Node node = head.next;
    node.colours[1].y = weightOf(node);
}
// spirv: OpMemoryModel PhysicalStorageBuffer64
// spirv: OpDecorate %node Aliased
// spirv: OpTypeForwardPointer
// optimized: OpLoad % % Aligned 16
// optimized: OpLoad %float % Aligned 8
// optimized: OpStore % % Aligned 4
