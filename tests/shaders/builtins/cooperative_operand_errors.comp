#version 450
#extension GL_KHR_cooperative_matrix : enable
#extension GL_NV_cooperative_matrix2 : enable
#extension GL_NV_cooperative_vector : enable
#extension GL_KHR_memory_scope_semantics : enable
#extension GL_EXT_shader_explicit_arithmetic_types : enable
#extension GL_EXT_spirv_intrinsics : enable
layout(binding = 0) buffer Data { float values[]; mat2 squares[4]; };
#define MATRIX(T, Rows, Columns, Use) coopmat<T, gl_ScopeSubgroup, Rows, Columns, gl_MatrixUse##Use>
float add(const in float a, const in float b) { return a + b; }
void main() {
    MATRIX(float, 16, 8, A) a;
    MATRIX(float, 8, 16, B) b;
    MATRIX(float, 16, 16, Accumulator) sum;
    MATRIX(float, 16, 8, Accumulator) narrow;
    MATRIX(int, 16, 16, Accumulator) whole;
    tensorLayoutNV<2> tensor = createTensorLayoutNV(2);
    float plain;
    coopMatLoad(plain, values, 0, 1, 0);                             // error: requires a cooperative matrix argument
    coopMatLoad(a, squares, 0, 1, 0);                                // error: requires an array of numeric scalars or vectors
    coopMatMulAdd(a, b, narrow);                                     // error: requires an accumulator with the row count of A and the column count of B
    coopMatMulAdd(sum, sum, sum);                                    // error: requires matrices with the uses A, B and Accumulator
    coopMatLoadTensorNV(a, values, 0, plain);                        // error: requires a 'tensorLayoutNV' argument
    coopMatReduceNV(sum, sum, gl_CooperativeMatrixReduceRowNV, 1);   // error: requires a function name argument
    coopMatReduceNV(whole, sum, gl_CooperativeMatrixReduceRowNV, add);  // error: requires a result with the operand's component type
    coopMatPerElementNV(narrow, sum, add);                           // error: requires a result of the operand's type
    coopMatTransposeNV(a, sum);                                      // error: requires an operand with the use Accumulator and a result with the use B
    coopMatTransposeNV(b, sum);                                      // error: requires a result of the operand's transposed type
    coopvecNV<float, 4> floats;
    coopvecNV<float16_t, 4> halves;
    coopVecOuterProductAccumulateNV(floats, halves, values, 0, 0, 0, 1);  // error: requires two vectors with the same component type
    coopmat<float, gl_ScopeSubgroup, true, 8, 0> flag;               // error: the dimensions must be integers
    coopvecNV<spirv_type(id = 22, 16), 4> custom;                    // error: the component type cannot be a 'spirv_type' or a parameterized type
    coopvecNV<float, 0> empty;                                       // error: the length must be from 1 to 16384
}
