#version 460
#extension GL_EXT_spirv_intrinsics : require
spirv_execution_mode(capabilities = [4468], 4463, 32);  // RoundingModeRTZ
layout(binding = 0) buffer Data { float x, product, quotient; };
float divide(float a, float b) { return a / b; }
void main() {
    product = x * 0.0;            // optimized: OpFMul
    quotient = divide(1.0, 3.0);  // optimized: OpFDiv
}
