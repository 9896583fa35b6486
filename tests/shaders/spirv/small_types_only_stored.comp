#version 460
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_shader_8bit_storage : require
layout(binding = 0) buffer Data { float16_t half_; uint8_t byte_; };
void main() { half_ = float16_t(float(uint(byte_))); }
// optimized: OpCapability StorageBuffer8BitAccess
// optimized: OpCapability StorageBuffer16BitAccess
// optimized-not: OpCapability Float16
// optimized-not: OpCapability Int8
