#version 450
#extension GL_KHR_cooperative_matrix : enable
#extension GL_KHR_memory_scope_semantics : enable
layout(local_size_x = 32) in;
layout(binding = 0) buffer Data { float values[]; };
// length() is a specialization constant only in an array size.
// ir: spec.0: uint = CooperativeMatrixLengthKHR
// ir: Loop
// ir: uint = CooperativeMatrixLengthKHR
void main() {
    coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseAccumulator> sum;
    float copy[sum.length()];
    for (int i = 0; i < sum.length(); ++i) copy[i] = values[i];
    values[0] = copy[gl_LocalInvocationIndex];
}
