// Semantic checks for the shader interface: inputs, outputs, uniforms, shared memory and ray tracing variables.
#pragma once

#include "glsl/type_specifiers.h"

namespace shadercook::glsl {

// Checks the qualifiers of a global variable or block against its storage and the stage.
void checkStorage(Parser& p, DeclaredQualifiers& qualifiers);
void checkInvariant(Parser& p, spv::StorageClass storage, SourceRange range);

// Checks and completes a global with a storage qualifier, other than a block.
void declareInterfaceVariable(Parser& p, Variable& variable, const DeclaredQualifiers& qualifiers,
                              const TypeSpecifier& specifier);
// The checks and defaults that apply to both interface variables and blocks.
void addToInterface(Parser& p, Variable& variable, Storage storage);
// Checks the type of an input, an output, or a member of an input or output block.
void checkVaryingType(Parser& p, Type type, const Qualifiers& qualifiers, Storage storage, SourceLoc loc);

// Handles `layout(binding = 0, offset = 4) uniform atomic_uint;`.
void setAtomicCounterDefault(Parser& p, const DeclaredQualifiers& qualifiers);

}  // namespace shadercook::glsl
