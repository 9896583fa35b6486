// Declarations from extensions that need more than a table row: descriptor heaps, tile images and vendor-specific
// stages.
#pragma once

#include "glsl/qualifiers.h"

namespace shadercook::glsl {

inline constexpr uint32_t kMaxMeshViews = 4;

// Checks that a `perviewNV` type is an array over the views, and returns it with its size.
Type sizePerViewArray(Parser& p, Type type, SourceLoc loc);
// Declares the built-in structs of the enabled extensions. Idempotent.
void declareVendorTypes(Parser& p);
// Applies `descriptor_heap` and `tile_attachmentQCOM` to a uniform or a block.
void applyResourceLayout(Parser& p, Variable& resource, const DeclaredQualifiers& qualifiers);
// Adds the capabilities and execution modes that depend on the whole unit.
void finishVendorDeclarations(Parser& p);

}  // namespace shadercook::glsl
