#version 450
#extension GL_KHR_memory_scope_semantics : enable
layout(local_size_x = 4) in;
layout(binding = 0) buffer Output { uint sum; int lowest; uint highest; uint total; };
shared uint count;
void main() {
    uint id = gl_LocalInvocationIndex;
    if (id == 0) atomicStore(count, 0u, gl_ScopeWorkgroup, gl_StorageSemanticsShared, gl_SemanticsRelease);
    controlBarrier(gl_ScopeWorkgroup, gl_ScopeWorkgroup, gl_StorageSemanticsShared, gl_SemanticsAcquireRelease);
    atomicAdd(sum, id);               // output: 6
    atomicMin(lowest, 1 - int(id));   // output: -2
    atomicMax(highest, id - 1);       // output: 0xffffffff
    atomicAdd(count, 1);
    memoryBarrier(gl_ScopeWorkgroup, gl_StorageSemanticsShared, gl_SemanticsAcquireRelease);
    barrier();
    total = atomicLoad(count, gl_ScopeWorkgroup, gl_StorageSemanticsShared, gl_SemanticsAcquire);  // output: 4
}
