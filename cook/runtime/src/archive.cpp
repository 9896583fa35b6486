#include "shadercook/archive.h"

#include <cinttypes>
#include <cstdio>
#include <cstring>
#include <unordered_map>

#include "decompress.h"
#include "mapped_file.h"

namespace shadercook {

namespace {

constexpr const char* kNotOpen = "the archive is not open";

template <class T> T readAt(const uint8_t* bytes) {
    T value;
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

std::string describeMismatch(uint64_t expected, uint64_t actual) {
    char text[64];
    std::snprintf(text, sizeof text, "expected 0x%" PRIx64 ", got 0x%" PRIx64, expected, actual);
    return text;
}

}  // namespace

struct Archive::Contents {
    // Each returns an error message, which is empty on success.
    std::string readStart();
    std::string readIndex();
    std::string computeModuleOffsets(uint64_t end);

    const format::Shader* findShader(uint64_t id) const {
        const auto found = shadersById.find(id);
        return found == shadersById.end() ? nullptr : found->second;
    }

    format::MappedFile file;
    std::vector<uint32_t> alignedCopy;
    Span<uint8_t> bytes;

    format::FileStart start;
    format::DecodedWords decodedIndex;
    format::Index index;
    format::Dictionary dictionary;
    std::vector<size_t> moduleOffsets;
    std::unordered_map<uint64_t, const format::Shader*> shadersById;
};

std::string Archive::Contents::readStart() {
    const size_t magicSize = bytes.size() < sizeof start.magic ? bytes.size() : sizeof start.magic;
    if (bytes.empty()) return "the file is empty";
    if (std::memcmp(bytes.data(), &start.magic, magicSize) != 0)
        return "not a shader archive: the magic number is not SPVPACK";
    if (bytes.size() < sizeof(format::FileStart) + sizeof(format::FileEnd))
        return "the archive is truncated: it has only " + std::to_string(bytes.size()) + " bytes";
    start = readAt<format::FileStart>(bytes.data());
    if (start.version > format::kVersion) {
        return "the archive has a newer format version: expected at most " + std::to_string(format::kVersion) +
               ", got " + std::to_string(start.version);
    }
    if (start.version == 0 || start.kind > format::Kind::Shard)
        return "the archive is corrupt: its version or kind is invalid";
    return {};
}

std::string Archive::Contents::readIndex() {
    const size_t indexEnd = bytes.size() - sizeof(format::FileEnd);
    const auto end = readAt<format::FileEnd>(bytes.data() + indexEnd);
    if (end.magic != format::kEndMagic) return "the archive is truncated or corrupt: it does not end with SPVEND";
    if (end.indexOffset < sizeof start || end.indexOffset > indexEnd)
        return "the archive is corrupt: its index offset is out of range";
    const auto offset = static_cast<size_t>(end.indexOffset);
    const Span<uint8_t> stored = bytes.subspan(offset, indexEnd - offset);
    const uint64_t checksum = format::computeIndexChecksum(start, offset, stored.data(), stored.size());
    if (checksum != end.checksum)
        return "the archive's index is corrupt: checksum " + describeMismatch(end.checksum, checksum);

    Span<uint32_t> words;
    if (start.kind == format::Kind::Shipped) {
        if (const char* errorMessage = format::decompressIndex(stored, decodedIndex)) return errorMessage;
        words = {decodedIndex.words.get(), decodedIndex.count};
    } else if ((offset | indexEnd) % sizeof(uint32_t) == 0) {
        words = {reinterpret_cast<const uint32_t*>(stored.data()), stored.size() / sizeof(uint32_t)};
    }
    if (!format::Index::isValid(words, start.kind)) return "the archive's index is malformed";
    if (start.kind == format::Kind::Shipped) format::computeShaderIds(decodedIndex.words.get());
    index = format::Index(words.data());
    if (!index.dictionary.empty()) {
        if (const char* errorMessage = format::readDictionary(index.dictionary, dictionary)) return errorMessage;
    }
    shadersById.reserve(index.shaders.size());
    for (const format::Shader& shader : index.shaders) shadersById.emplace(shader.id.value(), &shader);
    return computeModuleOffsets(offset);
}

std::string Archive::Contents::computeModuleOffsets(uint64_t end) {
    uint64_t offset = sizeof start;
    moduleOffsets.reserve(index.modules.size());
    for (const format::StoredModule& stored : index.modules) {
        moduleOffsets.push_back(static_cast<size_t>(offset));
        offset += stored.size;
    }
    if (offset == end) return {};
    return "the archive's index is malformed: end offset of the modules " + describeMismatch(end, offset);
}

Archive::Archive() : error_(kNotOpen) {}
Archive::Archive(Archive&& other) noexcept = default;
Archive& Archive::operator=(Archive&& other) noexcept = default;
Archive::~Archive() = default;

Archive Archive::open(const char* path, uint64_t interfaceHash) {
    auto contents = std::make_unique<Contents>();
    const std::string prefix = std::string(path) + ": ";
    if (const std::error_code error = contents->file.open(path)) {
        Archive failed;
        failed.error_ = prefix + "cannot open the archive: " + error.message();
        return failed;
    }
    const std::string_view bytes = contents->file.bytes();
    contents->bytes = {reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size()};
    return parseContents(std::move(contents), interfaceHash, prefix);
}

Archive Archive::fromMemory(const void* bytes, size_t size, uint64_t interfaceHash) {
    auto contents = std::make_unique<Contents>();
    if (reinterpret_cast<uintptr_t>(bytes) % alignof(uint32_t) != 0) {
        contents->alignedCopy.resize(size / sizeof(uint32_t) + 1);
        bytes = std::memcpy(contents->alignedCopy.data(), bytes, size);
    }
    contents->bytes = {static_cast<const uint8_t*>(bytes), size};
    return parseContents(std::move(contents), interfaceHash, {});
}

Archive Archive::parseContents(std::unique_ptr<Contents> contents, uint64_t interfaceHash,
                               const std::string& errorPrefix) {
    std::string errorMessage = contents->readStart();
    if (errorMessage.empty()) errorMessage = contents->readIndex();
    if (errorMessage.empty() && interfaceHash != kAnyInterface) {
        if (contents->start.kind == format::Kind::Shard) {
            errorMessage = "the archive is one shard of a cook: merge the shards first";
        } else if (contents->index.summary.interfaceHash.value() != interfaceHash) {
            errorMessage = "the archive's interface differs from the generated header's: hash " +
                           describeMismatch(interfaceHash, contents->index.summary.interfaceHash.value());
        }
    }
    Archive archive;
    archive.error_ = errorMessage.empty() ? std::string() : errorPrefix + errorMessage;
    if (errorMessage.empty()) archive.contents_ = std::move(contents);
    return archive;
}

const char* Archive::getLookupError(VariantId variant) const {
    if (!*this) return kNotOpen;
    const format::Shader* shader = contents_->findShader(variant.shader);
    if (shader == nullptr) return "the archive has no shader with the key's interface";
    if (variant.index >= shader->variants.count) return "the key holds a value that the manifest does not list";
    const uint32_t stored = index().getVariants(*shader)[variant.index].module;
    if (stored == format::Variant::kExcluded) return "the manifest excludes the key's variant";
    return stored == format::Variant::kInOtherShard ? "the key's variant is in another shard" : nullptr;
}

uint32_t Archive::variantCount(uint64_t shaderId) const {
    const format::Shader* shader = *this ? contents_->findShader(shaderId) : nullptr;
    return shader == nullptr ? 0 : shader->variants.count;
}

const format::Variant& Archive::getVariant(VariantId variant) const {
    return index().getVariants(*contents_->findShader(variant.shader))[variant.index];
}

Module Archive::load(VariantId variant) const {
    if (const char* errorMessage = getLookupError(variant)) return Module(errorMessage);
    return loadStored(getVariant(variant).module);
}

VariantReflection Archive::reflect(VariantId variant) const {
    if (getLookupError(variant) != nullptr) return {};
    return {index(), getVariant(variant)};
}

format::Kind Archive::kind() const { return contents_->start.kind; }
const format::Index& Archive::index() const { return contents_->index; }

Module Archive::loadStored(uint32_t module) const {
    const format::StoredModule& record = index().modules[module];
    const Span<uint8_t> stored = contents_->bytes.subspan(contents_->moduleOffsets[module], record.size);
    if (format::computeModuleChecksum(stored.data(), stored.size()) != record.checksum) {
        return Module("the module is corrupt: checksum mismatch");
    }
    Module loaded("");
    if (kind() == format::Kind::Shipped) {
        format::DecodedWords decoded;
        if (const char* errorMessage = format::decompressModule(stored, contents_->dictionary, decoded))
            return Module(errorMessage);
        loaded.words_ = {decoded.words.get(), decoded.count};
        loaded.decoded_ = std::move(decoded.words);
    } else {
        loaded.words_ = {reinterpret_cast<const uint32_t*>(stored.data()), stored.size() / sizeof(uint32_t)};
    }
    return loaded;
}

}  // namespace shadercook
