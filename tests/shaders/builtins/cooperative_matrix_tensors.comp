#version 450
// options: target=vulkan1.3
#extension GL_NV_cooperative_matrix2 : enable
#extension GL_NV_cooperative_matrix_decode_vector : enable
#extension GL_KHR_memory_scope_semantics : enable
#extension GL_EXT_buffer_reference : enable
layout(binding = 0) buffer Data { float values[]; };
layout(buffer_reference) buffer Block { vec2 pair; };
float scale = 2;
float decode(const in Block block, const in uint at[2], const in uint inBlock[2]) { return block.pair[inBlock[1]]; }
vec2 decodePair(const in Block block, const in uint at[2], const in uint inBlock[2]) { return block.pair; }
float larger(const in float a, const in float b) { return max(a, b); }
float biased(const in uint row, const in uint column, const in float x, const in float bias) { return x * scale + bias; }
void main() {
    tensorLayoutNV<2> tensor = setTensorLayoutDimensionNV(createTensorLayoutNV(2), 64, 64);
    tensor = sliceTensorLayoutNV(setTensorLayoutBlockSizeNV(tensor, 1, 2), 0, 16, 0, 16);
    tensorViewNV<2, false, 1, 0> transposed = createTensorViewNV(2, false, 1, 0);
    coopmat<float, gl_ScopeWorkgroup, 16, 16, gl_MatrixUseAccumulator> m, highest;
    coopmat<float, gl_ScopeWorkgroup, 16, 16, gl_MatrixUseB> factor;
    coopMatLoadTensorNV(m, values, 0, tensor, transposed, decode, decodePair);  // optimized-ir: LoadTensorNV
    coopMatReduceNV(highest, m, gl_CooperativeMatrixReduceRowNV, larger);       // optimized-ir: ReduceNV
    coopMatPerElementNV(m, m, biased, highest);                                 // optimized-ir: PerElementOpNV
    coopMatTransposeNV(factor, m);                                              // optimized-ir: TransposeNV
    factor += coopmat<float, gl_ScopeWorkgroup, 16, 16, gl_MatrixUseB>(m);      // optimized-ir: ConvertNV
    coopMatStoreTensorNV(factor, values, 0, tensor);                            // optimized-ir: StoreTensorNV
}
