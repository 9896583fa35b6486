// Combines the shards of a cook into the PackInput that an unsharded cook would have produced.
#pragma once

#include "cook/archive/pack.h"

namespace shadercook {

// It does not retain the shards: blob offsets refer to their concatenation, in the order added. That order does not
// affect the archive. The methods throw ArchiveError.
class ShardMerger {
public:
    // `name` identifies the shard in error messages.
    void addShard(std::string_view name, std::string_view shardBytes);
    // The caller must set the result's blob reader and source reader.
    PackInput& finish();

private:
    void copyManifestTables(const format::Index& index);
    void addVariants(const format::Index& index);

    std::string firstName_;
    Hash128 manifestHash_;
    std::vector<uint32_t> text_;  // The first shard's string table
    uint64_t nextShardOffset_ = 0;
    PackInput input_;
};

}  // namespace shadercook
