#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : enable
layout(binding = 0) buffer Output { uint o[]; };
layout(binding = 1) buffer Input { uint64_t a; int none, every; };  // input: 0x89abcdef 0x81234567 0 64
void main() {
    o[0] = uint(bitfieldExtract(a, 28, 8));                    // output: 0x78
    o[1] = uint(bitfieldExtract(int64_t(a), 60, 4));           // output: -8
    o[2] = uint(bitfieldExtract(int64_t(a), 4, none));         // output: 0
    o[3] = uint(bitfieldExtract(a, none, every) >> 32);        // output: 0x81234567
    o[4] = uint(bitfieldInsert(a, 0ul, 28, 8) >> 16);          // output: 0x456009ab
    o[5] = uint(bitfieldInsert(a, 7ul, none, every));          // output: 7
}
