#version 450
#extension GL_KHR_memory_scope_semantics : require
#extension GL_NV_cooperative_matrix : require
void main() {
    fcoopmatNV<32, gl_ScopeSubgroup, 16, 8> m;
    m = m * m;  // error: invalid operands to operator '*' on type 'fcoopmatNV<float, 3, 16, 8>'
}
