#version 460
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_cooperative_matrix : require
#extension GL_EXT_float_e4m3 : require
void main() {
    floate4m3_t small;
    ++small;                                                 // error: '++' cannot be applied to 'floate4m3_t'
    coopmat<floate4m3_t, gl_ScopeSubgroup, 8, 8, 3> matrix;  // error: the use must be gl_MatrixUseA, gl_MatrixUseB or gl_MatrixUseAccumulator
}
