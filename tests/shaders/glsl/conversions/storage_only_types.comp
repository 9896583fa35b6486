#version 450
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_shader_8bit_storage : require
struct Packed { uint8_t bytes[4]; };
layout(binding = 0) buffer Data { float16_t h; int16_t s; Packed p; float f; };
void take(Packed packed_) {}  // error: GL_EXT_shader_explicit_arithmetic_types_int8
void main() {
    f = float(h);
    h = float16_t(f);
    float16_t local;          // error: a variable of type 'float16_t' requires
    s + s;                    // error: an operand of type 'int16_t' requires
}
