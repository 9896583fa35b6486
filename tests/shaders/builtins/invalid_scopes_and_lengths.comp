#version 460
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_cooperative_matrix : require
#extension GL_NV_cooperative_vector : require
#extension GL_QCOM_tile_shading : require
#extension GL_ARB_gpu_shader_int64 : require
layout(constant_id = 0) const int64_t kWide = 2;
layout(constant_id = 1) const int kUse = 1;
layout(shading_rate_xQCOM = 3) in;  // error: must be a power of two
layout(binding = 0) buffer Data { mat2 matrices[2]; float values[]; };
void main() {
    controlBarrier(gl_ScopeDevice, gl_ScopeDevice, 0, 0);        // error: requires the execution scope gl_ScopeWorkgroup or gl_ScopeSubgroup, got 1
    coopmat<float, gl_ScopeDevice, 8, 8, gl_MatrixUseA> matrix;  // error: the scope must be gl_ScopeWorkgroup or gl_ScopeSubgroup
    coopvecNV<float, 6> six;
    coopvecNV<double, 6> wide;
    coopVecLoadNV(six, matrices, 0);                                // error: requires an array of numeric scalars or vectors
    coopVecMatMulNV(six, six, 1, values, 0, 1, 5, 6, 0, false, 0);  // error: requires M to equal the length of the result vector
    coopVecMatMulNV(six, six, 1, values, 0, 1, 6, 5, 0, false, 0);  // error: requires K to equal the length of the input vector
    coopVecMatMulNV(wide, six, 1, values, 0, 1, 6, 6, 0, false, 0);  // error: 32-bit numbers or 16-bit floats
    six == six;                                          // error: invalid operands to operator '==' on type 'coopvecNV<float, 6>'
    coopvecNV<float, kWide> specialized;                 // error: must have 32 bits
    coopmat<float, gl_ScopeSubgroup, 8, 8, kUse> either; // error: the use must be gl_MatrixUseA, gl_MatrixUseB or gl_MatrixUseAccumulator
}
