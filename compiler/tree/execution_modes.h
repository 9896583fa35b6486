// Merges a stage's execution modes within and across units, and sizes the per-vertex arrays that depend on them.
#pragma once

#include "tree/context.h"
#include "tree/tree.h"

namespace shadercook {

inline constexpr uint32_t kMaxPatchVertices = 32;

const ExecutionMode* findMode(const StageLayout& layout, spv::ExecutionMode mode);
// Adds `mode` unless it is present, and diagnoses a conflicting mode.
void mergeMode(Context& context, StageLayout& layout, const ExecutionMode& mode);
// Adds `mode` unless it or a conflicting mode is present.
void addDefaultMode(Context& context, StageLayout& layout, const ExecutionMode& mode);
void mergeWorkgroupDimension(Context& context, WorkgroupDimension& merged, const WorkgroupDimension& other);
void reportMissingModes(Context& context, const EntryPoint& entry);

// Sizes a per-vertex or per-primitive array, or checks its explicit size. Returns false if `layout` lacks the size.
bool sizePerVertexArray(Context& context, Stage stage, const StageLayout& layout, Variable& variable);

// The type that consumes locations: the variable's, without its per-vertex and per-view array dimensions.
Type getLocationType(const TypeTable& types, const Variable& variable);

}  // namespace shadercook
