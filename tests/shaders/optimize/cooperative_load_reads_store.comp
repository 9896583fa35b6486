#version 460
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 32) in;
layout(binding = 0) buffer Data { float values[]; };
void main() {
    coopmat<float, gl_ScopeSubgroup, 8, 8, gl_MatrixUseAccumulator> matrix;
    values[3] = 5.0;                                                         // optimized-ir: Store % 5
    coopMatLoad(matrix, values, 0, 8, gl_CooperativeMatrixLayoutRowMajor);   // optimized-ir: CooperativeMatrixLoadKHR
    values[3] = 6.0;                                                         // optimized-ir: Store % 6
    coopMatStore(matrix, values, 64, 8, gl_CooperativeMatrixLayoutRowMajor);
}
