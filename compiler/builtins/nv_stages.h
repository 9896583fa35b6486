// Selects between the cross-vendor (EXT, KHR) and the older NV instructions for HLSL's mesh and ray tracing stages.
// As under DXC, the allowed extensions and the SPIR-V version decide.
#pragma once

#include "tree/builder.h"

namespace shadercook::builtins {

// Whether `name` is in Options::allowedExtensions.
bool isExtensionRequested(const Options& options, std::string_view name);
bool usesNvRayTracing(const Options& options);
bool usesNvMeshShading(const Options& options);

// Returns the NV task payload: the only member of the unit's PerTaskNV block for that type and storage class.
Expr* getNvTaskPayload(Builder& build, TranslationUnit& unit, Type payload, spv::StorageClass storage);

}  // namespace shadercook::builtins
