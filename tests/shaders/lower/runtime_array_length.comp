#version 460
layout(binding = 0) buffer Output { int count; };
layout(binding = 1) buffer Lists { int header; vec2 items[]; } lists[2];
void main() { count = lists[1].items.length(); }
// spirv: OpAccessChain
// spirv: OpArrayLength % % 1
