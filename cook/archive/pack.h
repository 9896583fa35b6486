// The packer: builds an archive from compiled variants.
//
// It assigns the automatic bindings and locations across variants and pipeline stages, checks the pipelines, patches
// copies of the modules, and deduplicates modules and reflection. It does no file I/O.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cook/archive/blobs.h"
#include "cook/archive/diagnostic_settings.h"
#include "cook/platform/file_parts.h"
#include "shadercook/compiler.h"

namespace shadercook {

// The string views in these structs are not owning.
struct PackOption {
    using Kind = format::ValueKind;
    struct Value {
        Kind kind = Kind::String;
        std::string_view text;  // As the manifest spells it: "false", "16", "high"
    };

    std::string_view name;
    std::vector<Value> values;
};

struct PackShader {
    static constexpr uint32_t kExcluded = format::Variant::kExcluded;
    static constexpr uint32_t kInAnotherShard = format::Variant::kInOtherShard;

    std::string_view name;
    std::string_view baseDir;  // The Options::baseDir that it was compiled with
    std::vector<PackOption> options;
    // For every combination of values, with the last option varying fastest: an index into PackInput::compiled, or one
    // of the two constants. A shader without options has one variant.
    std::vector<uint32_t> variants;
    bool mutableDescriptors = false;  // Resources of different descriptor types may share a binding.
    DiagnosticSettings diagnosticSettings{};
};

struct PackPipeline {
    std::string_view name;
    std::vector<uint32_t> shaders;  // Indices into PackInput::shaders, in any order
};

// Several variants may refer to one CompiledVariant. Such sharing does not affect the output.
struct CompiledVariant {
    BlobRef module;
    uint32_t reflection = 0;  // An index into PackInput::reflections
    Hash128 moduleHash;       // hash128() of the module, which avoids a second read; zero if unknown
};

struct PackInput {
    std::string_view name;
    std::vector<PackShader> shaders;
    std::vector<PackPipeline> pipelines;
    std::vector<CompiledVariant> compiled;
    std::vector<BlobRef> reflections;  // Each is the words of a Reflection; for a shard, in order of first use.
    const BlobReader* blobs = nullptr;
    FileReader* sources = nullptr;       // To quote source lines in diagnostics; may be null
    uint64_t settingsHash = 0;           // Shards with different values cannot be merged.
    std::vector<uint32_t> trailingData;  // Appended to Index::data: a shard's source digests
};

// Adds a compilation result that is in memory. Returns its index into PackInput::compiled.
uint32_t addInMemory(PackInput& input, MemoryBlobStore& blobs, std::span<const uint32_t> module,
                     const Reflection& reflection);

struct PackResult {
    bool succeeded = false;
    std::vector<Diagnostic> diagnostics;
    platform::FileParts archive;  // Generated lazily from the PackInput, which must outlive it
    format::Index index;          // Valid for the lifetime of `archive`
};

// These functions, and generating the archive's parts, throw CorruptBlobError.
PackResult pack(const PackInput& input, platform::ParallelExecutor& executor);
// Stores the variants unpatched and unchecked, for ShardMerger.
PackResult packShard(const PackInput& input, platform::ParallelExecutor& executor);

}  // namespace shadercook
