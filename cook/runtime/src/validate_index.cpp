// Validates every count, offset and enumerator of an index. The checksum detects corruption; this detects a malformed
// index with a correct checksum, so that readers need no bounds checks.
#include <algorithm>

#include "shadercook/archive_format.h"

namespace shadercook::format {

namespace {

using reflection::CompilationMetadata;
using reflection::Interface;
using reflection::TypeKind;
using reflection::VariableKind;

constexpr uint32_t kMaxTypeDepth = 1024;

template <class T> constexpr uint64_t getWordCount(uint64_t count) { return count * (sizeof(T) / sizeof(uint32_t)); }

template <class T, class Test> bool allOf(Span<T> items, Test test) {
    return std::all_of(items.begin(), items.end(), test);
}

bool isInBounds(Range range, size_t size) { return uint64_t{range.first} + range.count <= size; }

// Every string is terminated if the last byte of `text` is zero.
bool isValidTextOffset(Span<uint32_t> text, Text offset) {
    return static_cast<size_t>(offset) / sizeof(uint32_t) < text.size() && text[text.size() - 1] >> 24 == 0;
}

bool hasValidTypes(const Interface& declared) {
    std::vector<uint32_t> depths;
    uint64_t memberCount = 0;
    for (const reflection::Type& type : declared.types) {
        uint32_t depth = 0;
        const auto isEarlier = [&](uint32_t part) {
            if (part < depths.size()) depth = std::max(depth, depths[part] + 1);
            return part < depths.size() && depth <= kMaxTypeDepth;
        };
        const auto isValidMember = [&](const reflection::Member& member) {
            return isValidTextOffset(declared.textWords(), member.name) && isEarlier(member.type);
        };
        if (type.kind > TypeKind::Other || type.scalar > ScalarType::F64) return false;
        if (type.rows > 4 || type.columns > 4 || !isValidTextOffset(declared.textWords(), type.name)) return false;
        if (type.kind == TypeKind::Numeric && (type.rows == 0 || type.columns == 0)) return false;
        if (type.kind == TypeKind::Array && !isEarlier(type.first)) return false;
        if (type.kind == TypeKind::Pointer && type.first >= declared.types.size()) return false;
        const bool hasBitFields = type.kind == TypeKind::Numeric && (type.flags & reflection::Type::BitFields) != 0;
        if (type.kind == TypeKind::Struct || hasBitFields) {
            memberCount += type.count;
            if (memberCount > declared.members.size() ||
                !isInBounds({type.first, type.count}, declared.members.size())) {
                return false;
            }
            if (!allOf(declared.membersOf(type), isValidMember)) return false;
        }
        depths.push_back(depth);
    }
    return true;
}

bool isValidVariable(const Interface& declared, const reflection::Variable& variable) {
    if (variable.kind > VariableKind::Uniform || variable.type >= declared.types.size()) return false;
    const DescriptorType descriptor = variable.descriptor;
    const bool isKnown = descriptor <= DescriptorType::StorageBuffer || descriptor == DescriptorType::InputAttachment ||
                         descriptor == DescriptorType::AccelerationStructure || descriptor == DescriptorType::Tensor;
    return isKnown && isValidTextOffset(declared.textWords(), variable.name) &&
           isValidTextOffset(declared.textWords(), variable.semantic) &&
           (variable.kind != VariableKind::PushConstants || declared.types[variable.type].kind == TypeKind::Struct);
}

bool hasValidNotes(const Interface& declared, size_t wordCount) {
    if (wordCount < getWordCount<CompilationMetadata::Counts>(1)) return false;
    const auto counts = reflection::WordReader(declared.words().end()).take<CompilationMetadata::Counts>(1)[0];
    if (wordCount != getWordCount<CompilationMetadata::Counts>(1) +
                         getWordCount<reflection::VariableNote>(declared.variables.size()) +
                         getWordCount<reflection::Relocation>(counts.relocations) + counts.textWords) {
        return false;
    }
    const CompilationMetadata notes(declared);
    return allOf(notes.variables, [&](const auto& note) { return isValidTextOffset(notes.textWords(), note.file); }) &&
           allOf(notes.relocations, [&](const auto& word) { return word.variable < declared.variables.size(); });
}

bool isValidReflection(Span<uint32_t> words, Kind kind) {
    if (words.size() < getWordCount<Interface::Counts>(1)) return false;
    const auto counts = reflection::WordReader(words.data()).take<Interface::Counts>(1)[0];
    const uint64_t size =
        getWordCount<Interface::Counts>(1) + getWordCount<reflection::EntryPoint>(counts.entryPoints) +
        getWordCount<reflection::Variable>(counts.variables) + getWordCount<reflection::Type>(counts.types) +
        getWordCount<reflection::Member>(counts.members) + counts.textWords;
    if (size > words.size() || counts.entryPoints == 0) return false;

    const Interface declared(words.data());
    const auto isValidEntry = [&](const reflection::EntryPoint& entry) {
        return entry.stage < Stage::Library && isValidTextOffset(declared.textWords(), entry.name);
    };
    return allOf(declared.entryPoints, isValidEntry) && hasValidTypes(declared) &&
           allOf(declared.variables, [&](const auto& variable) { return isValidVariable(declared, variable); }) &&
           (kind == Kind::Shard ? hasValidNotes(declared, words.size() - static_cast<size_t>(size))
                                : size == words.size());
}

// Checks that ranges are contiguous and in bounds, so that iterating over all of them takes linear time.
class ContiguousRanges {
public:
    explicit ContiguousRanges(size_t size) : size_(size) {}

    bool addRange(Range range) {
        const bool isContiguous = range.first == end_ && isInBounds(range, size_);
        end_ += range.count;
        return isContiguous;
    }

private:
    size_t size_;
    uint64_t end_ = 0;
};

bool hasValidShaders(const Index& index) {
    ContiguousRanges options(index.options.size());
    ContiguousRanges values(index.values.size());
    ContiguousRanges variants(index.variants.size());
    return allOf(index.shaders, [&](const Shader& shader) {
        if (!isValidTextOffset(index.textWords, shader.name) || !options.addRange(shader.options) ||
            !variants.addRange(shader.variants)) {
            return false;
        }
        uint64_t combinations = 1;
        for (const Option& option : index.getOptions(shader)) {
            combinations *= option.values.count;
            if (!isValidTextOffset(index.textWords, option.name) || !values.addRange(option.values) ||
                combinations > INT32_MAX) {
                return false;
            }
        }
        return combinations == shader.variants.count && !allOf(index.getVariants(shader), [](const Variant& variant) {
                   return variant.module == Variant::kExcluded;
               });
    });
}

bool isValidVariant(const Index& index, const Variant& variant, Kind kind) {
    if (!variant.isPresent()) return variant.module == Variant::kExcluded || kind == Kind::Shard;
    if (variant.module >= index.modules.size() || variant.interfaceIndex >= index.interfaces.size()) return false;
    const auto variableCount = static_cast<uint32_t>(index.getInterface(variant).variables.size());
    return isInBounds({variant.usedBitsOffset, (variableCount + 31) / 32}, index.data.size());
}

bool hasValidPipelines(const Index& index) {
    ContiguousRanges stages(index.stages.size());
    const auto isValidPipeline = [&](const Pipeline& pipeline) {
        return isValidTextOffset(index.textWords, pipeline.name) && pipeline.stages.count != 0 &&
               stages.addRange(pipeline.stages);
    };
    return allOf(index.pipelines, isValidPipeline) && allOf(index.stages, [&](const PipelineStage& stage) {
               return stage.shader < index.shaders.size() &&
                      stage.firstVariant < index.shaders[stage.shader].variants.count;
           });
}

}  // namespace

bool Index::isValid(Span<uint32_t> words, Kind kind) {
    if (words.size() < getWordCount<Summary>(1)) return false;
    const Summary counts = reflection::WordReader(words.data()).take<Summary>(1)[0];
    const uint64_t size = getWordCount<Summary>(1) + getWordCount<Shader>(counts.shaders) +
                          getWordCount<Option>(counts.options) + getWordCount<Value>(counts.values) +
                          getWordCount<Pipeline>(counts.pipelines) + getWordCount<PipelineStage>(counts.stages) +
                          getWordCount<Variant>(counts.variants) + getWordCount<StoredModule>(counts.modules) +
                          getWordCount<Range>(counts.interfaces) + counts.dataWords + counts.textWords +
                          counts.dictionaryWords;
    if (size != words.size() || (kind != Kind::Shipped && counts.dictionaryWords != 0)) return false;

    const Index index(words.data());
    const auto isValidValue = [&](const Value& value) {
        return value.kind <= ValueKind::String && isValidTextOffset(index.textWords, value.text);
    };
    const auto isValidModule = [&](const StoredModule& stored) {
        return stored.size != 0 && (kind == Kind::Shipped || stored.size % sizeof(uint32_t) == 0);
    };
    ContiguousRanges data(index.data.size());
    const auto isValidInterface = [&](Range range) {
        return data.addRange(range) && isValidReflection(index.data.subspan(range.first, range.count), kind);
    };
    return isValidTextOffset(index.textWords, counts.name) && allOf(index.values, isValidValue) &&
           allOf(index.modules, isValidModule) && allOf(index.interfaces, isValidInterface) && hasValidShaders(index) &&
           hasValidPipelines(index) &&
           allOf(index.variants, [&](const Variant& variant) { return isValidVariant(index, variant, kind); });
}

}  // namespace shadercook::format
