// Computes the dirty variants: those whose settings or inputs changed since the last cook, with the reason for
// --explain.
#pragma once

#include "cook/batch/build_state.h"
#include "cook/batch/cache_keys.h"

namespace shadercook::batch {

// Why a variant is dirty.
struct DirtyReason {
    enum class Kind : uint8_t { Forced, NewShader, NewSettings, NewVariant, FailedBefore, InputChanged };

    Kind kind = Kind::Forced;
    uint32_t input = kNone;
};

struct Plan {
    std::vector<ShaderKeys> keys;                   // For each shader
    std::vector<std::vector<DirtyReason>> reasons;  // By shader and variant; only with --explain
    std::string_view invalidationReason;            // Why the previous state was discarded; empty if it was not
    uint32_t variantCount = 0;                      // Included variants of this shard
    uint32_t cleanCount = 0;
};

// Replaces the shaders of `buildState` with the manifest's, marking each dirty variant kDirty. `changed` has a flag for
// each of its inputs.
Plan makePlan(const Request& request, const manifests::Manifest& manifest, const std::vector<bool>& changed,
              std::string_view invalidationReason, BuildState& buildState);

std::string describeDirtyReason(DirtyReason reason, const Plan& plan, const BuildState& buildState);

}  // namespace shadercook::batch
