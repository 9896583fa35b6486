#version 460
#extension GL_EXT_descriptor_heap : require
// options: debug=full
layout(descriptor_heap) buffer Counts { int count; } counts[];
// spirv-not: DebugGlobalVariable
void main() { counts[1].count = 2; }
