#version 460
#extension GL_EXT_cooperative_matrix_maintenance1 : require
#extension GL_KHR_memory_scope_semantics : require
#define MATRIX(rows, columns, use) coopmat<float, gl_ScopeSubgroup, rows, columns, gl_MatrixUse##use>
void main() {
    MATRIX(16, 8, Accumulator) sums;
    MATRIX(16, 8, A) factor;
    coopMatTransposeEXT(sums, factor);  // error: requires a source of use Accumulator
    coopMatTransposeEXT(factor, sums);  // error: its dimensions swapped
    MATRIX(16, 8, B)(factor);           // error: no matching constructor
}
