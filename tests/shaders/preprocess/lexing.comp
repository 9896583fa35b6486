#version 450
layout(binding = 0) buffer Output { int joined, hex, afterComment; float swizzled, exponent; };
#define LONG 1 + \
    2 /* a comment
    inside */ + 3
void main() {
    join\
ed = LONG;             // output: 6
    hex = 0xE+1;       // output: 15
    /*/ still a comment /* */ afterComment = 1; // the next line is too \
    afterComment = 2;
    // output: 1
    swizzled = 2.5.xx.y;  // output: 2.5
    exponent = .5e+1;     // output: 5.0
}
