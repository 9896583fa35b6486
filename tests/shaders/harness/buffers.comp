#version 450
// The input can be read in three ways.
layout(binding = 0) buffer Output { int stored; float uniformValue; uint pushed; };
layout(binding = 1) buffer Storage { int first; };
layout(binding = 2) uniform Uniform { int skipped; float second; };
layout(push_constant) uniform Pushed { layout(offset = 8) uint third; };

void main() {
    stored = first;         // input: -7     // output: -7
    uniformValue = second;  // input: 2.5    // output: 2.5
    pushed = third;         // input: 0x10   // output: 16u
}
