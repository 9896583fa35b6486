#version 450
#extension GL_KHR_memory_scope_semantics : require
shared uint flag;
void main() {
    atomicStore(flag, 1u, gl_ScopeInvocation, gl_StorageSemanticsShared, gl_SemanticsRelease);  // error: cannot have memory semantics with gl_ScopeInvocation
}
