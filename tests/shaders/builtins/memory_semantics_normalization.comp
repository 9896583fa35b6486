#version 460
#extension GL_KHR_memory_scope_semantics : require
layout(binding = 0) buffer Output { int word; };
void main() {
    // spirv: OpAtomicStore % %uint_1 %uint_0
    atomicStore(word, 1, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsRelaxed);
    // spirv: OpAtomicIAdd %int % %uint_1 %uint_0
    atomicAdd(word, 2, gl_ScopeDevice, gl_StorageSemanticsNone, gl_SemanticsAcquire);
    // spirv: OpAtomicCompareExchange %int % %uint_1 %uint_328 %uint_258
    atomicCompSwap(word, 3, 4, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsRelease,
                   gl_StorageSemanticsShared, gl_SemanticsAcquire);  // output: 4
}
