#version 450
// Each constant is rounded to its type and converted back at compile time, so the module declares none of the types.
#extension GL_EXT_bfloat16 : enable
#extension GL_EXT_float_e5m2 : enable
#extension GL_EXT_float_e4m3 : enable
#extension GL_EXT_float_e2m1 : enable
#extension GL_EXT_float_ue8m0 : enable
#extension GL_EXT_shader_explicit_arithmetic_types : enable
layout(binding = 0) buffer Output { float o[]; };
void main() {
    o[0] = bfloat16_t(3.14159);                          // output: 0x40490000
    o[1] = floate5m2_t(57344.0);                         // output: 57344.0
    o[2] = floate5m2_t(70000.0);                         // output: 0x7f800000
    o[3] = floate4m3_t(-450.0);                          // output: -448.0
    o[4] = float(isnan(float(floate4m3_t(480.0))));      // output: 1.0
    o[5] = uintBitsToFloate4m3EXT(uint8_t(1));           // output: 0x3b000000
    o[6] = floate2m1_t(2.5);                             // output: 2.0
    o[7] = 10.0fe2m1;                                    // output: 6.0
    o[8] = uintBitsToFloatue8m0EXT(uint8_t(130));        // output: 8.0
    o[9] = unpackFloat2xfe2m1EXT(uint8_t(0xD1)).y;       // output: -3.0
    o[10] = float16_t(bfloat16_t(1.5));                  // output: 1.5
}
