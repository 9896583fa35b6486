#version 460
#extension GL_KHR_cooperative_matrix : require
#extension GL_EXT_cooperative_matrix_maintenance1 : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
// options: target=vulkan1.3
layout(local_size_x = 32) in;
layout(binding = 0) buffer Output { uvec2 coordinate; float values[]; };
float add(const in float a, const in float b) { return a + b; }
float addRow(const in uint row, const in uint column, const in float value) { return value + row; }
#define MATRIX(T, rows, columns, use) coopmat<T, gl_ScopeSubgroup, rows, columns, gl_MatrixUse##use>
void main() {
    MATRIX(float, 16, 8, Accumulator) sums = MATRIX(float, 16, 8, Accumulator)(1);
    coopMatReduceEXT(sums, sums, gl_CooperativeMatrixReduceRowEXT, add);
    coopMatPerElementEXT(sums, sums, addRow);
    coordinate = coopMatGetCoordinateEXT(sums, 1);
    sums = MATRIX(float, 16, 8, Accumulator)(MATRIX(float16_t, 16, 8, A)(sums));
    MATRIX(float16_t, 8, 16, B) transposed;
    coopMatTransposeEXT(transposed, sums);
    coopMatStore(transposed, values, 0, 16, gl_CooperativeMatrixLayoutRowMajor);
}
