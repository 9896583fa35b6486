#include "cook/archive/archive_file.h"

#include <algorithm>
#include <cctype>
#include <unordered_map>
#include <unordered_set>

#include "cook/archive/blobs.h"
#include "cook/archive/ship.h"
#include "cook/archive/strip_debug_info.h"
#include "cook/archive/variant_names.h"
#include "cook/header/header.h"
#include "support/text.h"

namespace shadercook {

namespace {

using packing::NamedVariant;

constexpr size_t kMaxFileNameLength = 200;

// Replaces path separators, ':' and control characters with '_'.
std::string sanitizeFileName(std::string_view text) {
    std::string name(text);
    std::ranges::replace_if(
        name,
        [](char c) { return std::iscntrl(static_cast<unsigned char>(c)) != 0 || c == '/' || c == '\\' || c == ':'; },
        '_');
    return name;
}

// Removes the directory prefix from `shader` and returns it, with empty, "." and ".." components replaced.
std::string takeDirectoryPrefix(std::string_view& shader) {
    std::string directory;
    for (size_t slash; (slash = shader.find('/')) != std::string_view::npos; shader.remove_prefix(slash + 1)) {
        const std::string_view component = shader.substr(0, std::min(slash, kMaxFileNameLength));
        const bool isDotsOrEmpty = component.find_first_not_of(". ") == std::string_view::npos;
        directory +=
            isDotsOrEmpty ? std::string(std::max<size_t>(component.size(), 1), '_') : sanitizeFileName(component);
        directory += '/';
    }
    return directory;
}

// Maps the name of each shader or pipeline record to its index.
template <class Records>
std::unordered_map<std::string_view, uint32_t> indexByName(const format::Index& index, Records records) {
    std::unordered_map<std::string_view, uint32_t> indices;
    for (uint32_t i = 0; i < records.size(); ++i) indices.emplace(index.text(records[i].name), i);
    return indices;
}

void rejectShard(const Archive& archive) {
    if (archive.kind() == format::Kind::Shard)
        throw ArchiveError("expected a complete archive, got a shard; merge the shards first");
}

}  // namespace

ArchiveFile::ArchiveFile(std::string_view bytes)
    : bytes_(bytes), archive_(std::make_unique<Archive>(Archive::fromMemory(bytes.data(), bytes.size()))) {
    if (!*archive_) throw ArchiveError(archive_->error());
}

ArchiveFile::~ArchiveFile() = default;

std::string ArchiveFile::verify() const {
    const format::Index& index = archive_->index();
    std::vector<bool> isLoaded(index.modules.size());
    size_t variantCount = 0;
    size_t bytes = 0;
    packing::forEachVariant(index, [&](const NamedVariant& variant) {
        ++variantCount;
        if (isLoaded[variant.record.module]) return;
        isLoaded[variant.record.module] = true;
        bytes += packing::loadOrThrow(*archive_, variant).size_bytes();
    });
    if (std::ranges::count(isLoaded, false) != 0)
        throw ArchiveError("the archive contains a module that no variant references");
    constexpr const char* kKinds[] = {"archive", "shipped archive", "shard"};
    return formatText("valid {}: {} shaders, {} variants, {} modules, {} bytes of SPIR-V\n",
                      kKinds[static_cast<size_t>(archive_->kind())], index.shaders.size(), variantCount,
                      index.modules.size(), bytes);
}

void ArchiveFile::extract(FunctionRef<void(std::string_view path, std::string_view bytes)> write) const {
    std::unordered_set<std::string> usedPaths;
    packing::forEachVariant(archive_->index(), [&](const NamedVariant& variant) {
        NamedVariant relativeVariant = variant;
        const std::string directory = takeDirectoryPrefix(relativeVariant.shader);
        const std::string name = sanitizeFileName(relativeVariant.formatName()) + ".spv";
        std::string path = directory + name;
        if (name.size() > kMaxFileNameLength || !usedPaths.insert(path).second) {
            std::string stem =
                formatText("{}{}.{}", directory, sanitizeFileName(relativeVariant.shader.substr(0, kMaxFileNameLength)),
                           variant.variantIndex);
            for (size_t suffix = usedPaths.size(); !usedPaths.insert(path = stem + ".spv").second;)
                appendText(stem, "_{}", suffix);
        }
        write(path, asBytes(packing::loadOrThrow(*archive_, variant)));
    });
}

std::string ArchiveFile::ship(unsigned threads, DebugInfoPolicy policy) const {
    rejectShard(*archive_);
    if (const auto stripped = policy == DebugInfoPolicy::Strip ? packing::stripDebugInfo(*archive_) : std::nullopt)
        return ArchiveFile(*stripped).ship(threads, DebugInfoPolicy::Keep);
    verify();
    platform::ParallelExecutor executor(threads);
    return packing::ship(*archive_, executor);
}

std::string ArchiveFile::generateHeaderPart(std::span<const std::string> names) const {
    rejectShard(*archive_);
    const format::Index& index = archive_->index();
    std::vector<uint32_t> shaders;
    std::vector<uint32_t> pipelines;
    const auto shaderIndices = indexByName(index, index.shaders);
    const auto pipelineIndices = indexByName(index, index.pipelines);
    for (const std::string& name : names) {
        if (shaderIndices.contains(name)) shaders.push_back(shaderIndices.at(name));
        if (pipelineIndices.contains(name)) pipelines.push_back(pipelineIndices.at(name));
        if (shaderIndices.contains(name) || pipelineIndices.contains(name)) continue;
        TypoCorrector suggester(name);
        for (const auto* indices : {&shaderIndices, &pipelineIndices}) {
            for (const auto& entry : *indices) suggester.addCandidate(entry.first);
        }
        throw ArchiveError(
            formatText("the archive has no shader or pipeline '{}'{}", name, formatSuggestion(suggester)));
    }
    return writeHeaderPart(index, shaders, pipelines);
}

std::string ArchiveFile::generateEmbeddingSource(DebugInfoPolicy policy) const {
    rejectShard(*archive_);
    if (const auto stripped = policy == DebugInfoPolicy::Strip ? packing::stripDebugInfo(*archive_) : std::nullopt) {
        const bool isShipped = archive_->kind() == format::Kind::Shipped;
        return writeEmbeddingSource(archive_->index(), isShipped ? ArchiveFile(*stripped).ship() : *stripped);
    }
    return writeEmbeddingSource(archive_->index(), bytes_);
}

}  // namespace shadercook
