// The incremental build state: each variant's result and the inputs that it depends on. Records refer to each other by
// index.
//
//     variant -> VariantResult -> InputSet -> Input
//                              -> CompileResult -> StoredModule, StoredReflection, SharedText
#pragma once

#include "cook/archive/blobs.h"
#include "cook/batch/concurrent_table.h"
#include "cook/batch/input_tracker.h"

namespace shadercook::batch {

struct InputSet {
    Hash128 key;
    std::vector<uint32_t> inputs;
};

struct SharedText {
    Hash128 key;
    std::string bytes;
};

struct StoredReflection {
    Hash128 key;
    BlobRef blob;  // In the ModuleStore
};

enum class Validity : uint32_t { Unknown, Valid, Invalid, Unchecked };

// A module as compiled, before automatic bindings and locations are assigned.
struct StoredModule {
    Hash128 key;
    Hash128 hash;  // Of the words only
    BlobRef blob;  // In the ModuleStore
    Validity validity = Validity::Unknown;
    uint32_t validatorMessage = kNone;  // Index into BuildState::texts
};

// The result of compiling one token stream.
struct CompileResult {
    enum class State : uint32_t { Pending, Clean, Warned, Failed };

    Hash128 key;  // Zero if other variants may not share it
    State state = State::Pending;
    uint32_t module = kNone;
    uint32_t reflection = kNone;
    uint32_t diagnostics = kNone;  // Index into BuildState::texts
};

// The result of one preprocessor run. Variants that differ only in macros that it never consulted share it.
struct VariantResult {
    uint32_t compileResult = kNone;
    uint32_t inputs = kNone;
    uint32_t microseconds = 0;
    // Whether the CompileResult came from another source with the same tokens, whose line numbers may differ.
    uint32_t reusedByTokenHash = false;
};

struct ShaderState {
    struct Option {
        std::string name;
        uint32_t valueCount = 0;
    };

    static constexpr uint32_t kDirty = kNone;
    static constexpr uint32_t kExcluded = kNone - 1;
    static constexpr uint32_t kInAnotherShard = kNone - 2;
    static bool hasResult(uint32_t variant) { return variant < kInAnotherShard; }

    std::string name;
    Hash128 key;  // Hash of its settings, from the manifest and the command line
    std::vector<Option> options;
    std::vector<uint32_t> variants;  // For each variant: a VariantResult index, or one of the constants
};

struct BuildState {
    ConcurrentTable<Input> inputs;
    std::vector<uint32_t> manifestInputs;
    ConcurrentTable<InputSet> inputSets;
    ConcurrentTable<StoredModule> modules;
    ConcurrentTable<StoredReflection> reflections;
    ConcurrentTable<SharedText> texts;
    ConcurrentTable<CompileResult> compileResults;
    ConcurrentTable<VariantResult> variantResults;
    std::vector<ShaderState> shaders;

    const CompileResult& getCompileResult(uint32_t variantResult) const {
        return compileResults[variantResults[variantResult].compileResult];
    }
};

// Returns a copy with only the records that are reachable from the shaders and the manifests.
std::unique_ptr<BuildState> collectGarbage(const BuildState& buildState);

}  // namespace shadercook::batch
