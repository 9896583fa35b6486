#version 450
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_shader_8bit_storage : require
layout(binding = 0) buffer Output { f16vec2 halves; int16_t signedShort; uint8_t firstByte, secondByte; };
void main() {
    halves = f16vec2(vec2(1.0, -2.0));
    signedShort = int16_t(-2);
    uint flags = 200u;
    firstByte = uint8_t(flags);
    secondByte = uint8_t(1u);
}
// output: 0xC0003C00 0x01C8FFFE
// spirv-not: OpCapability Float16  // spirv-not: OpCapability Int16  // spirv-not: OpCapability Int8
// optimized-not: OpCapability Float16  // optimized-not: OpCapability Int16  // optimized-not: OpCapability Int8
