#version 450
layout(binding = 0) buffer Output { uint before, after; };
layout(binding = 1) restrict readonly buffer Input { uint value; };
void main() {
    before = value;  // input: 7
    after = value;   // output: 7 7
}
// optimized-ir: %2: uint = Load
// optimized-ir: Store % %2
// optimized-ir: Store % %2
