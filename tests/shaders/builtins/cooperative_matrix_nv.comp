#version 450
#extension GL_NV_integer_cooperative_matrix : enable
#extension GL_KHR_memory_scope_semantics : enable
layout(binding = 0) coherent buffer Data { int words[]; };
void main() {
    icoopmatNV<32, gl_ScopeSubgroup, 8, 8> m;  // spirv: OpTypeCooperativeMatrixNV %int %uint_3 %uint_8 %uint_8
    coopMatLoadNV(m, words, 0, 8, false);      // spirv: %uint_8 %false MakePointerVisible|NonPrivatePointer
    m = coopMatMulAddNV(m, m, m) * m.length();
    coopMatStoreNV(fcoopmatNV<32, gl_ScopeSubgroup, 8, 8>(m), words, 0, 8, true);  // spirv: OpConvertSToF
}
