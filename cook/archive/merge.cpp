#include "cook/archive/merge.h"

#include <algorithm>

#include "cook/archive/archive_file.h"
#include "shadercook/archive.h"
#include "support/hash.h"
#include "support/text.h"
#include "support/word_writer.h"

namespace shadercook {

namespace {

// Hashes the parts of the index that depend only on the manifests and settings, and so are equal in all shards.
Hash128 hashManifestTables(const format::Index& index) {
    std::string bytes(asBytes(std::span(&index.summary.interfaceHash, 1)));
    for (const std::string_view table : {asBytes(index.textWords), asBytes(index.shaders), asBytes(index.options),
                                         asBytes(index.values), asBytes(index.pipelines), asBytes(index.stages)}) {
        appendText(bytes, "{}:{}", table.size(), table);
    }
    for (const format::Variant& variant : index.variants) bytes += variant.module == PackShader::kExcluded ? 'x' : '.';
    return hash128(bytes.data(), bytes.size());
}

}  // namespace

void ShardMerger::addShard(std::string_view name, std::string_view shardBytes) {
    const Archive archive = Archive::fromMemory(shardBytes.data(), shardBytes.size());
    if (!archive) throw ArchiveError(archive.error());
    if (archive.kind() != format::Kind::Shard) {
        throw ArchiveError("expected a shard written by 'cook --shard', got a complete archive");
    }
    const Hash128 manifestHash = hashManifestTables(archive.index());
    if (nextShardOffset_ == 0) {
        firstName_ = name;
        manifestHash_ = manifestHash;
        copyManifestTables(archive.index());
    } else if (manifestHash != manifestHash_) {
        throw ArchiveError(
            formatText("this shard was cooked with different manifests or settings from {}", firstName_));
    }
    addVariants(archive.index());
    nextShardOffset_ += shardBytes.size();
}

// Copies the shaders, options and pipelines, and marks every variant that is not excluded as missing.
void ShardMerger::copyManifestTables(const format::Index& index) {
    text_.assign(index.textWords.begin(), index.textWords.end());
    const auto text = [&](format::Text offset) { return reflection::getText({text_.data(), text_.size()}, offset); };
    input_.name = text(index.summary.name);
    for (const format::Shader& stored : index.shaders) {
        PackShader& shader = input_.shaders.emplace_back(PackShader{text(stored.name)});
        shader.mutableDescriptors = stored.flags & format::Shader::MutableDescriptors;
        shader.diagnosticSettings = DiagnosticSettings::fromShaderFlags(stored.flags);
        for (const format::Option& storedOption : index.getOptions(stored)) {
            PackOption& option = shader.options.emplace_back(PackOption{text(storedOption.name)});
            for (const format::Value& value : index.getValues(storedOption)) {
                option.values.push_back({value.kind, text(value.text)});
            }
        }
        for (const format::Variant& variant : index.getVariants(stored)) {
            shader.variants.push_back(std::max(variant.module, PackShader::kInAnotherShard));
        }
    }
    for (const format::Pipeline& stored : index.pipelines) {
        PackPipeline& pipeline = input_.pipelines.emplace_back(PackPipeline{text(stored.name)});
        for (const format::PipelineStage& stage : index.getStages(stored)) pipeline.shaders.push_back(stage.shader);
    }
}

void ShardMerger::addVariants(const format::Index& index) {
    std::vector<BlobRef> modules;
    uint64_t offset = nextShardOffset_ + sizeof(format::FileStart);
    for (const format::StoredModule& module : index.modules) {
        modules.push_back({offset, module.size, module.checksum});
        offset += module.size;
    }
    offset += static_cast<size_t>(index.data.data() - index.words.data()) * sizeof(uint32_t);
    const uint32_t firstReflection = getCount(input_.reflections);
    for (const format::Range range : index.interfaces) {
        const std::string_view bytes = asBytes(index.data.subspan(range.first, range.count));
        input_.reflections.push_back(BlobRef::fromBytes(bytes, offset + range.first * sizeof(uint32_t)));
    }

    for (size_t shader = 0; shader < input_.shaders.size(); ++shader) {
        const Span<format::Variant> stored = index.getVariants(index.shaders[shader]);
        std::vector<uint32_t>& variants = input_.shaders[shader].variants;
        for (size_t i = 0; i < stored.size(); ++i) {
            if (!stored[i].isPresent()) continue;
            if (variants[i] != PackShader::kInAnotherShard) {
                throw ArchiveError(formatText("duplicate variant of shader '{}': an earlier shard already has it",
                                              input_.shaders[shader].name));
            }
            variants[i] = getCount(input_.compiled);
            input_.compiled.push_back({modules[stored[i].module], firstReflection + stored[i].interfaceIndex});
        }
    }
}

PackInput& ShardMerger::finish() {
    for (const PackShader& shader : input_.shaders) {
        if (std::ranges::count(shader.variants, PackShader::kInAnotherShard) == 0) continue;
        throw ArchiveError(formatText(
            "a shard is missing: some variants of shader '{}' are in none of the input shards", shader.name));
    }
    return input_;
}

}  // namespace shadercook
