#version 450
#extension GL_EXT_split_barrier : enable
#extension GL_KHR_memory_scope_semantics : enable
void main() {
    controlBarrierArrive();
    controlBarrierWait(gl_ScopeWorkgroup, gl_ScopeWorkgroup, gl_StorageSemanticsShared, gl_SemanticsRelease);  // error: requires release semantics to arrive, and acquire semantics to wait
}
