// Derives the qualifiers and alignment of a memory access from the definition of its pointer.
#pragma once

#include "ir/module.h"

namespace shadercook::ir {

struct MemoryAccess {
    QualifierFlags qualifiers;  // Of the root variable and of each member in the access chain
    uint32_t alignment = 0;     // 0 unless the storage class is PhysicalStorageBuffer
    spv::BuiltIn builtIn = spv::BuiltInMax;
};

MemoryAccess traceAccess(const Module& module, const Function& function, Value pointer);

// The qualifiers of an image handle: those that it has gained, and those of the variable that it was loaded from.
QualifierFlags traceImageQualifiers(const Module& module, const Function& function, Value image);

// Whether a built-in input may change during an invocation of one of `stages`.
bool isVolatile(spv::BuiltIn builtIn, Stages stages);

// The availability and visibility scope under the Vulkan memory model. ScopeMax if the memory is not coherent.
spv::Scope getCoherenceScope(QualifierFlags qualifiers);

}  // namespace shadercook::ir
