#version 450
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_cooperative_matrix : require
#define Tile coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseAccumulator>
const Tile half_ = Tile(0.5);  // tree: {0.5}
void main() {}
