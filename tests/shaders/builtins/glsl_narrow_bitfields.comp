#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : enable
layout(binding = 0) buffer Output { int o[]; };
layout(binding = 1) buffer Input { uint a; };  // input: 0xfe07
// The bit field functions have no overloads for 8 and 16 bits, so the argument is promoted to int.
void main() {
    o[0] = bitfieldExtract(uint16_t(a), 0, 2);                   // output: -1
    o[1] = bitfieldExtract(u8vec2(a), 1, 3).y;                   // output: 3
    o[2] = bitfieldExtract(int16_t(a), 16, 8);                   // output: -1
    o[3] = bitfieldInsert(uint8_t(a), uint8_t(0xff), 4, 8);      // output: 0xff7
}
