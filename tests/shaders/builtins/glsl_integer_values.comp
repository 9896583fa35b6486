#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : enable
#extension GL_EXT_integer_dot_product : enable
layout(binding = 0) buffer Output { uint o[]; };
layout(binding = 1) buffer Input { uint a, b; };  // input: 0xfffffffe 5
void main() {
    o[0] = uaddCarry(a, b, o[1]);                // output: 3 1
    o[2] = usubBorrow(b, a, o[3]);               // output: 7 1
    umulExtended(a, b, o[4], o[5]);              // output: 4 0xfffffff6
    o[6] = bitfieldExtract(int(a), 1, 3);        // output: -1
    o[7] = bitfieldInsert(a, b, 4, 4);           // output: 0xffffff5e
    uint64_t wide = pack64(uvec2(0, b));
    o[8] = findLSB(wide);                        // output: 32
    o[9] = findMSB(-int64_t(wide));              // output: 34
    o[10] = bitCount(int16_t(a));                // output: 15
    o[11] = unpack8(a).x;                        // output: 254
    o[12] = pack32(u16vec2(b, 1));               // output: 0x10005
    o[13] = dotPacked4x8EXT(b, int(a));          // output: -10
    o[14] = dotEXT(uvec2(b, 1), ivec2(a, 3));    // output: -7
}
