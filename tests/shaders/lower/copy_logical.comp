#version 460
struct Item { int values[2]; };
layout(binding = 0, std430) buffer Output { Item copy; };
layout(binding = 2, std140) uniform Input { Item item; };  // input: 11 0 0 0  12 0 0 0
void main() { copy = item; }  // output: 11 12
// spirv: OpCopyLogical
// optimized-not: OpCompositeExtract
