// Writes the archive format: the file header, the modules, the index and the footer.
#pragma once

#include "cook/archive/jagged_word_array.h"
#include "cook/archive/module_table.h"
#include "support/word_writer.h"

namespace shadercook::packing {

// Assembles an archive in memory from already encoded modules and an encoded index.
class FileWriter {
public:
    explicit FileWriter(format::Kind kind);

    format::StoredModule addModule(std::string_view stored);
    std::string finish(std::string_view storedIndex);

private:
    format::FileStart start_;
    std::string bytes_;
};

// Writes an uncompressed archive, deduplicating modules, interfaces and usage bit sets.
class ArchiveWriter {
public:
    // A variant's row indices in the constructor's `interfaces` and `usedBitsRow`.
    struct VariantRows {
        uint32_t interfaceRow = 0;
        uint32_t usedBitsRow = 0;
        bool isPatched = false;  // Whether the interface's slots differ from the compiled module's
    };

    ArchiveWriter(const PackInput& input, format::Kind kind, JaggedWordArray interfaces, JaggedWordArray usedBits);

    void addPipeline(std::string_view name, std::span<const format::PipelineStage> stages);
    // The callback is called once per shader and CompiledVariant, with the first variant that refers to it.
    void addVariants(FunctionRef<VariantRows(uint32_t shader, uint32_t variant)> getVariantRows);

    // The returned index is valid for the lifetime of `parts`.
    format::Index finish(platform::FileParts& parts, platform::ParallelExecutor& executor);

private:
    // The state that the lazily generated file parts share.
    struct Contents {
        ModuleTable modules;
        format::FileStart start;
        format::FileEnd end;
        std::vector<uint32_t> index;
    };

    void makeIndex();

    const PackInput& input_;
    std::shared_ptr<Contents> contents_;
    StringTableWriter text_;
    std::vector<format::Shader> shaders_;
    std::vector<format::Option> options_;
    std::vector<format::Value> values_;
    std::vector<format::Pipeline> pipelines_;
    std::vector<format::PipelineStage> stages_;
    std::vector<format::Variant> variants_;
    JaggedWordArray interfaces_, usedBits_;
};

}  // namespace shadercook::packing
