#version 450
#extension GL_KHR_memory_scope_semantics : enable
layout(binding = 0) buffer Data { uint word; float real; readonly uint fixedWord; };
layout(binding = 1, rgba8ui) uniform uimage2D colors;
layout(binding = 2, r32ui) uniform readonly uimage2D counts;
void main() {
    uint local;
    atomicAdd(local, 1);      // error: requires a destination in a storage buffer or in workgroup memory
    atomicAdd(fixedWord, 1);  // error: read-only
    atomicAdd(real, 1);       // error: requires '#extension GL_EXT_shader_atomic_float : enable'
    imageAtomicAdd(colors, ivec2(0), 1);  // error: requires an image with the format r32i, r32ui, r32f, r64i or r64ui
    imageAtomicAdd(counts, ivec2(0), 1);   // error: cannot write a 'readonly' image
    atomicLoad(word, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsRelease);      // error: cannot have release semantics on an atomic load
    atomicStore(word, 1, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsAcquire);  // error: cannot have acquire semantics on an atomic store
    atomicLoad(word, 9, 0, 0);                                         // error: requires a gl_Scope constant, got 9
    atomicLoad(word, gl_ScopeDevice, gl_SemanticsAcquire, 0);          // error: requires storage semantics made of gl_StorageSemantics constants
    memoryBarrier(gl_ScopeDevice, gl_StorageSemanticsBuffer, 0);       // error: requires acquire, release or acquire-release semantics
    memoryBarrier(gl_ScopeDevice, 0, gl_SemanticsAcquire);             // error: requires storage semantics if it has acquire or release semantics
    memoryBarrier(int(word), gl_StorageSemanticsBuffer, gl_SemanticsAcquire);  // error: must be a constant expression
}
