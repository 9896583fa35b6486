#version 450
#extension GL_KHR_cooperative_matrix : enable
#extension GL_KHR_memory_scope_semantics : enable
#extension GL_EXT_shader_explicit_arithmetic_types : enable
layout(local_size_x = 32) in;
layout(constant_id = 0) const uint kSize = 16;
layout(binding = 0) coherent buffer Data { float16_t halves[]; };
shared uvec4 staged[64];
#define MATRIX(T, Use) coopmat<T, gl_ScopeSubgroup, kSize, kSize, gl_MatrixUse##Use>
void main() {
    MATRIX(float16_t, A) a;
    MATRIX(float16_t, B) b;
    MATRIX(float, Accumulator) sum = MATRIX(float, Accumulator)(1);
    coopMatLoad(a, halves, 0, kSize, gl_CooperativeMatrixLayoutRowMajor);     // ir: CooperativeMatrixLoadKHR
    coopMatLoad(b, staged, 4, 2, gl_CooperativeMatrixLayoutColumnMajor);      // ir: CooperativeMatrixLoadKHR
    sum = coopMatMulAdd(a, b, sum);                                           // ir: CooperativeMatrixMulAddKHR
    sum = -(2 * sum + sum);                                                   // ir: MatrixTimesScalar
    // ir: FAdd
    // ir: FNegate
    for (int i = 0; i < sum.length(); ++i) sum[i] = max(sum[i], sum[3]);
    coopMatStore(MATRIX(float16_t, Accumulator)(sum), halves, 0, kSize, 0);   // ir: FConvert
    // ir: CooperativeMatrixStoreKHR
}
