// Stage-level layout declarations: execution modes, the workgroup size, and the per-vertex arrays that they size.
#pragma once

#include "glsl/qualifiers.h"

namespace shadercook::glsl {

// Handles a declaration that has only qualifiers, such as `layout(triangles) in;`.
void declareDefaults(Parser& p, DeclaredQualifiers& qualifiers);

void addMode(Parser& p, const ExecutionMode& mode);
void setWorkgroupSize(Parser& p, uint32_t dimension, uint32_t size, SourceLoc loc);
void setWorkgroupSizeId(Parser& p, uint32_t dimension, uint32_t specId, SourceLoc loc);
Expr* buildWorkgroupSize(Parser& p, SourceLoc loc);

// Whether an input or output must be an array over vertices or primitives.
bool isPerVertex(const Parser& p, Storage storage, QualifierFlags flags);
// Sizes or checks a per-vertex array, immediately or when the stage's layout is declared.
void addPerVertexArray(Parser& p, Variable* variable);

void finishStageLayout(Parser& p);

}  // namespace shadercook::glsl
