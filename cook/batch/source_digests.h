// The content hash of each source file that a shard read, so that `merge` can reject shards of different revisions.
#pragma once

#include <span>
#include <unordered_map>

#include "cook/batch/build_state.h"

namespace shadercook::batch {

// Returns the words that end a shard's Index::data. Paths are stored relative to `baseDir`.
std::vector<uint32_t> encodeSourceDigests(const BuildState& buildState, std::string_view baseDir);

class SourceDigestChecker {
public:
    // Throws FileError if an earlier shard saw other contents at one of this shard's paths. `data` is its
    // Index::data, which need not have digests. `shardPath` must outlive the checker.
    void addShard(const std::string& shardPath, std::span<const uint32_t> data);

private:
    struct FirstReader {
        Hash128 content;
        const std::string* shardPath;
    };

    std::unordered_map<std::string, FirstReader> firstReaders_;  // By source path
};

}  // namespace shadercook::batch
