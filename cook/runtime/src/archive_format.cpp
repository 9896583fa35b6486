#include "shadercook/archive_format.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <cstring>

namespace shadercook::format {

uint64_t computeIndexChecksum(const FileStart& start, uint64_t indexOffset, const void* index, size_t size) {
    return XXH3_64bits_withSeed(index, size, XXH3_64bits_withSeed(&start, sizeof start, indexOffset));
}

uint32_t computeModuleChecksum(const void* stored, size_t size) {
    return static_cast<uint32_t>(XXH3_64bits(stored, size));
}

Index::Index(const uint32_t* first) {
    reflection::WordReader reader(first);
    summary = reader.take<Summary>(1)[0];
    shaders = reader.take<Shader>(summary.shaders);
    options = reader.take<Option>(summary.options);
    values = reader.take<Value>(summary.values);
    pipelines = reader.take<Pipeline>(summary.pipelines);
    stages = reader.take<PipelineStage>(summary.stages);
    variants = reader.take<Variant>(summary.variants);
    modules = reader.take<StoredModule>(summary.modules);
    interfaces = reader.take<Range>(summary.interfaces);
    data = reader.take<uint32_t>(summary.dataWords);
    textWords = reader.take<uint32_t>(summary.textWords);
    dictionary = reader.take<uint32_t>(summary.dictionaryWords);
    words = {first, static_cast<size_t>(dictionary.end() - first)};
}

void computeShaderIds(uint32_t* indexWords) {
    const Index index(indexWords);
    std::vector<uint64_t> interfaceHashes;
    interfaceHashes.reserve(index.interfaces.size());
    for (const Range range : index.interfaces) {
        interfaceHashes.push_back(XXH3_64bits(&index.data[range.first], range.count * sizeof(uint32_t)));
    }
    for (const Shader& shader : index.shaders) {
        uint64_t id = 0;
        const auto addText = [&](Text text) {
            id = XXH3_64bits_withSeed(index.text(text), std::strlen(index.text(text)), id);
        };
        const auto addNumber = [&](uint64_t number) { id = XXH3_64bits_withSeed(&number, sizeof number, id); };
        addText(index.summary.name);
        addText(shader.name);
        for (const Option& option : index.getOptions(shader)) {
            addText(option.name);
            for (const Value& value : index.getValues(option)) {
                addNumber(static_cast<uint64_t>(value.kind));
                addText(value.text);
            }
        }
        for (const Variant& variant : index.getVariants(shader)) {
            addNumber(variant.isPresent() ? interfaceHashes[variant.interfaceIndex] : 0);
        }
        const_cast<Shader&>(shader).id = Hash::of(id);
    }
}

}  // namespace shadercook::format
