#include "cook/archive/writer.h"

#include <algorithm>

#include "cook/header/type_hashes.h"

namespace shadercook::packing {

namespace {

// Computes the shaders' ids and the archive's interface hash.
void computeIdentifiers(std::vector<uint32_t>& words) {
    format::computeShaderIds(words.data());
    const format::Index index(words.data());
    Hasher whole;
    for (const format::Shader& shader : index.shaders) whole.addBytes(shader.id);
    for (const format::Pipeline& pipeline : index.pipelines)
        whole.add(index.text(pipeline.name)).add(asBytes(index.getStages(pipeline)));
    format::Index::Summary summary = index.summary;
    // The lowest bit is set so that it is never Archive::kAnyInterface.
    summary.interfaceHash = format::Hash::of(whole.value() | 1);
    std::memcpy(words.data(), &summary, sizeof summary);
}

template <class Record> std::string_view getRecordBytes(const Record& record) { return asBytes(std::span(&record, 1)); }

format::FileEnd makeFooter(const format::FileStart& start, uint64_t indexOffset, std::string_view storedIndex) {
    return {indexOffset, format::computeIndexChecksum(start, indexOffset, storedIndex.data(), storedIndex.size())};
}

}  // namespace

FileWriter::FileWriter(format::Kind kind) : start_{.kind = kind}, bytes_(getRecordBytes(start_)) {}

format::StoredModule FileWriter::addModule(std::string_view stored) {
    bytes_ += stored;
    return {getCount(stored), format::computeModuleChecksum(stored.data(), stored.size())};
}

std::string FileWriter::finish(std::string_view storedIndex) {
    const format::FileEnd end = makeFooter(start_, bytes_.size(), storedIndex);
    return std::move(bytes_.append(storedIndex).append(getRecordBytes(end)));
}

ArchiveWriter::ArchiveWriter(const PackInput& input, format::Kind kind, JaggedWordArray interfaces,
                             JaggedWordArray usedBits)
    : input_(input),
      contents_(std::make_shared<Contents>(Contents{ModuleTable(input), {.kind = kind}})),
      interfaces_(std::move(interfaces)),
      usedBits_(std::move(usedBits)) {
    uint32_t variantCount = 0;
    for (const PackShader& shader : input.shaders) {
        uint32_t flags = shader.mutableDescriptors ? uint32_t{format::Shader::MutableDescriptors} : 0;
        if (kind == format::Kind::Shard) flags |= shader.diagnosticSettings.toShaderFlags();
        shaders_.push_back({.name = text_.addString(shader.name),
                            .flags = flags,
                            .options = {getCount(options_), getCount(shader.options)},
                            .variants = {variantCount, getCount(shader.variants)}});
        for (const PackOption& option : shader.options) {
            options_.push_back({text_.addString(option.name), {getCount(values_), getCount(option.values)}});
            for (const PackOption::Value& value : option.values)
                values_.push_back({value.kind, text_.addString(value.text)});
        }
        variantCount += getCount(shader.variants);
    }
    variants_.reserve(variantCount);
}

void ArchiveWriter::addPipeline(std::string_view name, std::span<const format::PipelineStage> stages) {
    pipelines_.push_back({text_.addString(name), {getCount(stages_), getCount(stages)}});
    stages_.insert(stages_.end(), stages.begin(), stages.end());
}

void ArchiveWriter::addVariants(FunctionRef<VariantRows(uint32_t shader, uint32_t variant)> getVariantRows) {
    const std::vector<uint32_t> interfaceIndices = interfaces_.deduplicate();
    const std::vector<uint32_t> usedBitsIndices = usedBits_.deduplicate();
    std::vector<uint32_t> lastVariantOf(input_.compiled.size(), format::kNone);
    for (uint32_t shader = 0; shader < input_.shaders.size(); ++shader) {
        const uint32_t first = getCount(variants_);
        for (const uint32_t compiled : input_.shaders[shader].variants) {
            if (compiled >= format::Variant::kInOtherShard) {
                variants_.push_back({compiled});
                continue;
            }
            const uint32_t earlier = std::exchange(lastVariantOf[compiled], getCount(variants_));
            if (earlier != format::kNone && earlier >= first) {
                variants_.push_back(variants_[earlier]);
                continue;
            }
            const VariantRows variantRows = getVariantRows(shader, getCount(variants_) - first);
            const uint32_t declarations = interfaceIndices[variantRows.interfaceRow];
            const uint32_t interfaceOffset =
                variantRows.isPatched ? interfaces_.rows[declarations].first : format::kNone;
            variants_.push_back(
                {contents_->modules.addModule(compiled, interfaceOffset), declarations,
                 getCount(interfaces_.words) + usedBits_.rows[usedBitsIndices[variantRows.usedBitsRow]].first});
        }
    }
}

format::Index ArchiveWriter::finish(platform::FileParts& parts, platform::ParallelExecutor& executor) {
    const std::vector<uint32_t> moduleNumbers = contents_->modules.deduplicate(interfaces_.words.data(), executor);
    for (format::Variant& variant : variants_) {
        if (variant.isPresent()) variant.module = moduleNumbers[variant.module];
    }
    makeIndex();

    const format::Index index(contents_->index.data());
    parts.add(getRecordBytes(contents_->start), contents_);
    const auto getModuleSize = [&](uint32_t module) { return index.modules[module].size; };
    for (const format::Range batch : partitionIntoBatches(index.modules.size(), getModuleSize)) {
        size_t size = 0;
        for (const format::StoredModule& module : index.modules.subspan(batch.first, batch.count)) size += module.size;
        parts.add(size, [contents = contents_, batch, data = index.data.data()](std::string& buffer) {
            contents->modules.readModules(batch, data, buffer);
            return std::string_view(buffer);
        });
    }
    contents_->end = makeFooter(contents_->start, parts.size(), asBytes(index.words));
    parts.add(asBytes(index.words), contents_);
    parts.add(getRecordBytes(contents_->end), contents_);
    return index;
}

void ArchiveWriter::makeIndex() {
    const std::vector<format::StoredModule>& modules = contents_->modules.getRecords();
    const reflection::Text name = text_.addString(input_.name);
    const format::Index::Summary summary{
        name,
        format::Hash::of(input_.settingsHash),
        getCount(shaders_),
        getCount(options_),
        getCount(values_),
        getCount(pipelines_),
        getCount(stages_),
        getCount(variants_),
        getCount(modules),
        getCount(interfaces_.rows),
        getCount(interfaces_.words) + getCount(usedBits_.words) + getCount(input_.trailingData),
        text_.getWordCount()};
    const std::string_view tables[] = {getRecordBytes(summary), asBytes(shaders_),   asBytes(options_),
                                       asBytes(values_),        asBytes(pipelines_), asBytes(stages_),
                                       asBytes(variants_),      asBytes(modules),    asBytes(interfaces_.rows)};
    size_t tableWords = 0;
    for (const std::string_view table : tables) tableWords += table.size() / sizeof(uint32_t);
    std::vector<uint32_t>& words = contents_->index = std::move(interfaces_.words);
    words.reserve(tableWords + summary.dataWords + summary.textWords);
    words.insert(words.begin(), tableWords, 0);
    char* next = reinterpret_cast<char*>(words.data());
    for (const std::string_view table : tables) next = std::ranges::copy(table, next).out;
    appendRecords(words, usedBits_.words);
    appendRecords(words, input_.trailingData);
    text_.appendTo(words);
    if (contents_->start.kind != format::Kind::Shard) computeIdentifiers(words);
}

}  // namespace shadercook::packing
