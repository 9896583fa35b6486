#version 450
#extension GL_EXT_bfloat16 : enable
#extension GL_EXT_float_e4m3 : enable
#extension GL_EXT_float_e2m1 : enable
#extension GL_EXT_shader_explicit_arithmetic_types : enable
layout(binding = 0) buffer Data { bf16vec4 weights; fe4m3vec2 scales; u8vec2 nibbles; float sum; };
void main() {
    sum = dot(weights, weights) * 2.0;                   // ir: Dot
    saturatedConvertEXT(scales, vec2(sum));              // ir: SaturatedConvert
    sum = vec2(bitcastExtractfe2m1EXT(nibbles, 4)).y;    // ir: BitcastExtractEXT
}
