#version 460
#extension GL_KHR_memory_scope_semantics : require
// options: target=vulkan1.0
layout(binding = 0) buffer Output { int word; };
void neverCalled() { atomicAdd(word, 1, gl_ScopeWorkgroup, 0, 0); }
void main() {
    atomicAdd(word, 1, gl_ScopeSubgroup, 0, 0);                                              // error: requires Vulkan 1.1
    memoryBarrier(gl_ScopeWorkgroup, gl_StorageSemanticsBuffer, gl_SemanticsAcquireRelease);  // error: workgroup scope is not available in a fragment shader
    atomicAdd(word, 1, 6, 0, 0);                                                             // error: shader call scope
}
