#version 450
#extension GL_NV_cooperative_matrix2 : enable
#extension GL_NV_cooperative_vector : enable
#extension GL_KHR_memory_scope_semantics : enable
layout(binding = 0) readonly buffer Data { float values[]; };
shared coopmat<float, gl_ScopeSubgroup, 8, 8, gl_MatrixUseA> stored;  // error: type 'coopmat<float, 3, 8, 8, 0>' is allowed only in local variables and in globals without a storage qualifier
float first(float a, float b) { return a; }
void main() {
    coopmat<float, gl_ScopeSubgroup, 8, 4, gl_MatrixUseA> a;
    coopmat<float, gl_ScopeSubgroup, 8, 8, gl_MatrixUseB> b;
    coopmat<float, gl_ScopeSubgroup, 8, 8, gl_MatrixUseAccumulator> c;
    coopmat<float, 8> few;           // error: wrong number of type parameters
    coopvecNV<vec2, 8> nested;       // error: the first parameter must be a scalar component type
    coopvecNV<float, 1.5> real;      // error: a constant integer or bool
    tensorLayoutNV<9> deep;          // error: invalid parameters for 'tensorLayoutNV': expected a dimension count from 1 to 5, followed by a clamp mode
    float local[4];
    a + b;                           // error: invalid operands to operator '+' on type 'coopmat<float, 3, 8, 4, 0>'
    a + 1.0;                         // error: invalid operands to operator '+' on type 'coopmat<float, 3, 8, 4, 0>'
    coopMatMulAdd(a, b, c);          // error: requires the row count of matrix B to equal the column count of matrix A
    coopMatLoad(a, local, 0, 4, 0);  // error: requires an array in a storage buffer or in shared memory
    coopMatStore(a, values, 0, 4, 0);  // error: cannot write a 'readonly' array
    coopMatReduceNV(c, c, 1, first);   // error: requires a function with the signature 'float(const in float, const in float)'
    coopVecLoadNV(a, values, 0);       // error: requires a cooperative vector argument
    setTensorLayoutStrideNV(createTensorLayoutNV(2), 1);           // error: requires 2 values for the tensor's dimensions, got 1
    coopmat<float, gl_ScopeSubgroup, 8, 8, gl_MatrixUseA>(b);      // error: no matching constructor for 'coopmat<float, 3, 8, 8, 0>'
    coopvecNV<float, 5>(0) + coopvecNV<float, 6>(0);               // error: the operand shapes differ
}
