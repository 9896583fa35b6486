#version 450
#extension GL_EXT_bfloat16 : enable
#extension GL_EXT_float_e2m1 : enable
#extension GL_EXT_float_e4m3 : enable
layout(location = 0) in bfloat16_t given;               // error: an input or output cannot be of type
layout(binding = 0) buffer Data { floate2m1_t tiny; };  // error: type 'floate2m1_t' is allowed only in local variables and in globals without a storage qualifier
void main() {
    bfloat16_t b = 1.0;         // error: cannot convert
    b + b;                      // error: convert it to 'float' first
    -b;                         // error: convert it to 'float' first
    bool(b);                    // error: cannot construct
    saturatedConvertEXT(b, 1.0);  // error: cannot convert 'float' to 'bfloat16_t': the result must be 'floate5m2_t' or 'floate4m3_t' in the operand's shape
}
