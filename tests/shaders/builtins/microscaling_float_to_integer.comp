#version 460
#extension GL_EXT_float_e2m1 : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(binding = 0) buffer Data { int whole; uint8_t nibbles; };
// ir: float = FConvert
// ir: int = ConvertFToS
void main() { whole = int(bitcastExtractfe2m1EXT(nibbles, 4)); }
