#include "cook/batch/source_digests.h"

#include <algorithm>
#include <cstring>

#include "cook/batch/codec.h"
#include "cook/batch/request.h"
#include "support/paths.h"
#include "support/text.h"

namespace shadercook::batch {

namespace {

constexpr uint32_t kDigestMagic = 0x53435253;  // "SRCS"
constexpr size_t kDigestFooterWords = 2;       // The size in bytes, and the magic number

struct SourceDigest {
    std::string path;
    Hash128 content;  // Zero for a failed include probe

    auto operator<=>(const SourceDigest&) const = default;
};

void transfer(auto& codec, SourceDigest& digest) { codec(digest.path, digest.content); }

size_t countWords(size_t byteCount) { return (byteCount + sizeof(uint32_t) - 1) / sizeof(uint32_t); }

}  // namespace

std::vector<uint32_t> encodeSourceDigests(const BuildState& buildState, std::string_view baseDir) {
    std::vector<bool> isSetVisited(buildState.inputSets.size());
    std::vector<bool> isInputVisited(buildState.inputs.size());
    std::vector<SourceDigest> digests;
    for (const ShaderState& shader : buildState.shaders) {
        for (const uint32_t variantResult : shader.variants) {
            if (!ShaderState::hasResult(variantResult)) continue;
            const uint32_t set = buildState.variantResults[variantResult].inputs;
            if (isSetVisited[set]) continue;
            isSetVisited[set] = true;
            for (const uint32_t id : buildState.inputSets[set].inputs) {
                if (isInputVisited[id]) continue;
                isInputVisited[id] = true;
                digests.push_back(
                    {getRelativePath(buildState.inputs[id].path, baseDir), buildState.inputs[id].content});
            }
        }
    }
    std::ranges::sort(digests);

    Encoder encoder;
    encoder(digests);
    std::vector<uint32_t> words(countWords(encoder.bytes.size()));
    std::memcpy(words.data(), encoder.bytes.data(), encoder.bytes.size());
    words.insert(words.end(), {static_cast<uint32_t>(encoder.bytes.size()), kDigestMagic});
    return words;
}

void SourceDigestChecker::addShard(const std::string& shardPath, std::span<const uint32_t> data) {
    if (data.size() < kDigestFooterWords || data.back() != kDigestMagic) return;
    const size_t end = data.size() - kDigestFooterWords;
    const size_t byteCount = data[end];
    std::vector<SourceDigest> digests;
    Decoder decoder(asBytes(data.first(end).last(std::min(end, countWords(byteCount)))).substr(0, byteCount));
    decoder(digests);
    if (!decoder.isComplete()) throw FileError(shardPath, "the shard's source digests are corrupt");

    for (SourceDigest& digest : digests) {
        const auto& [path, first] =
            *firstReaders_.try_emplace(std::move(digest.path), digest.content, &shardPath).first;
        if (first.content == digest.content) continue;
        throw FileError(shardPath, formatText("this shard and '{}' were cooked from different revisions of '{}'",
                                              *first.shardPath, path));
    }
}

}  // namespace shadercook::batch
