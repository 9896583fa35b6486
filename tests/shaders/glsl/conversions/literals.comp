#version 450
layout(binding = 0) buffer Output { int octal, hex, allOnes; uint big; float small; };
void main() {
    octal = 017;             // output: 15
    hex = 0X1f;              // output: 31
    allOnes = 0xffffffff;    // output: -1
    big = 4000000000u;       // output: 4000000000u
    small = .25e1F;          // output: 2.5
}
