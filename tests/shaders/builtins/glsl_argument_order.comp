#version 450
// Instructions that take their operands in another order still evaluate the arguments from left to right.
layout(binding = 0) buffer Output { int o[]; };
layout(binding = 1) buffer Input { int start; };  // input: 0
void main() {
    int i = start;
    atomicCompSwap(o[i], i++, 10 + i++);  // output: 11
    o[1] = mix(i++, i++, i == 4);         // output: 3
    o[2] = i;                             // output: 4
}
