// The records of a .spvpack file, as docs/archive-format.md specifies them. They are for tools; a game does not need
// them.
#pragma once

#include "shadercook/reflection.h"

namespace shadercook::format {

using reflection::kNone;
using reflection::Text;

inline constexpr uint32_t kVersion = 1;
inline constexpr uint64_t kStartMagic = 0x004B434150565053;  // "SPVPACK" and a zero
inline constexpr uint64_t kEndMagic = 0x00444E4556505300;    // "SPVEND" between zeros

enum class Kind : uint32_t { Cooked, Shipped, Shard };

// A file consists of a FileStart, the modules, the index and a FileEnd, without padding.
struct FileStart {
    uint64_t magic = kStartMagic;
    uint32_t version = kVersion;
    Kind kind = Kind::Cooked;
};

struct FileEnd {
    uint64_t indexOffset = 0;
    uint64_t checksum = 0;  // Of the FileStart, the index and indexOffset
    uint64_t magic = kEndMagic;
};

uint64_t computeIndexChecksum(const FileStart& start, uint64_t indexOffset, const void* index, size_t size);
uint32_t computeModuleChecksum(const void* stored, size_t size);

// A 64-bit hash as two words, so that the index needs only 4-byte alignment.
struct Hash {
    uint32_t low = 0;
    uint32_t high = 0;

    static constexpr Hash of(uint64_t value) {
        return {static_cast<uint32_t>(value), static_cast<uint32_t>(value >> 32)};
    }
    constexpr uint64_t value() const { return uint64_t{high} << 32 | low; }
};

// A subrange of another array.
struct Range {
    uint32_t first = 0;
    uint32_t count = 0;
};

struct Shader {
    enum Flag : uint32_t { MutableDescriptors = 1 };

    Text name{};
    uint32_t flags = 0;
    Hash id;  // Of its name, its options and its variants' interfaces
    Range options;
    Range variants;  // One for every combination of values, the last option changing fastest
};

struct Option {
    Text name{};
    Range values;
};

enum class ValueKind : uint32_t { Boolean, Number, String };

struct Value {
    ValueKind kind = ValueKind::String;
    Text text{};
};

struct Pipeline {
    Text name{};
    Range stages;
};

struct PipelineStage {
    uint32_t shader = 0;
    uint32_t firstVariant = 0;  // The shader's variant in the pipeline's default key
};

struct Variant {
    static constexpr uint32_t kExcluded = UINT32_MAX;
    static constexpr uint32_t kInOtherShard = UINT32_MAX - 1;

    uint32_t module = kExcluded;
    uint32_t interfaceIndex = 0;  // An index into Index::interfaces
    uint32_t usedBitsOffset = 0;  // Offset in Index::data of a bit set with one bit for each variable of the interface

    bool isPresent() const { return module < kInOtherShard; }
};

struct StoredModule {
    uint32_t size = 0;  // In bytes
    uint32_t checksum = 0;
};

// A view of the archive's tables: everything except the modules.
class Index {
public:
    // The index starts with this record, which has the length of each array in storage order.
    struct Summary {
        Text name{};
        Hash interfaceHash;  // Of everything that the header depends on; in a shard, of the cook's settings
        uint32_t shaders = 0, options = 0, values = 0, pipelines = 0, stages = 0, variants = 0, modules = 0;
        uint32_t interfaces = 0, dataWords = 0, textWords = 0, dictionaryWords = 0;
    };

    // Returns whether every count, offset and enumerator is in range, so that readers need no further checks.
    static bool isValid(Span<uint32_t> words, Kind kind);

    Index() = default;
    explicit Index(const uint32_t* first);

    const char* text(Text offset) const { return reflection::getText(textWords, offset); }
    Span<Option> getOptions(const Shader& shader) const { return slice(options, shader.options); }
    Span<Variant> getVariants(const Shader& shader) const { return slice(variants, shader.variants); }
    Span<Value> getValues(const Option& option) const { return slice(values, option.values); }
    Span<PipelineStage> getStages(const Pipeline& pipeline) const { return slice(stages, pipeline.stages); }
    // In a shard, this includes the compilation metadata that follows the interface.
    Span<uint32_t> getReflectionWords(const Variant& variant) const {
        return slice(data, interfaces[variant.interfaceIndex]);
    }
    reflection::Interface getInterface(const Variant& variant) const {
        return reflection::Interface(getReflectionWords(variant).data());
    }

    Span<uint32_t> words;  // The whole index
    Summary summary;
    Span<Shader> shaders;
    Span<Option> options;
    Span<Value> values;
    Span<Pipeline> pipelines;
    Span<PipelineStage> stages;
    Span<Variant> variants;
    Span<StoredModule> modules;
    Span<Range> interfaces;  // Ranges of `data`
    Span<uint32_t> data;
    Span<uint32_t> textWords;
    Span<uint32_t> dictionary;  // The zstd dictionary of a shipped archive's modules

private:
    template <class T> static Span<T> slice(Span<T> items, Range range) {
        return items.subspan(range.first, range.count);
    }
};

// Computes and stores each shader's id in a valid index. A shipped archive omits the ids.
void computeShaderIds(uint32_t* indexWords);

}  // namespace shadercook::format
