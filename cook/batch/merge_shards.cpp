#include "cook/batch/merge_shards.h"

#include <algorithm>

#include "cook/archive/archive_file.h"
#include "cook/archive/merge.h"
#include "cook/batch/source_digests.h"
#include "cook/platform/atomic_write.h"
#include "cook/platform/process.h"
#include "cook/runtime/src/mapped_file.h"
#include "shadercook/archive.h"
#include "support/paths.h"
#include "support/text.h"

namespace shadercook::batch {

namespace {

// Reads the shards as one concatenated file. None stays open, since there may be more than the file descriptor limit.
class ShardFiles final : public BlobReader {
public:
    void add(const std::string& path, uint64_t size) {
        shards_.push_back({&path, size_});
        size_ += size;
    }

    const std::string& getPathAt(uint64_t offset) const { return *findShard(offset).path; }

    bool readAt(uint64_t offset, void* bytes, size_t size) const override {
        const Shard& shard = findShard(offset);
        platform::File file;
        return !file.open(*shard.path, platform::File::Mode::Read) && file.readAt(offset - shard.start, bytes, size);
    }

private:
    struct Shard {
        const std::string* path;
        uint64_t start;
    };

    const Shard& findShard(uint64_t offset) const {
        return std::ranges::upper_bound(shards_, offset, {}, &Shard::start)[-1];
    }

    std::vector<Shard> shards_;
    uint64_t size_ = 0;
};

PackInput& loadShards(std::span<const std::string> paths, ShardMerger& merger, ShardFiles& files) {
    SourceDigestChecker digests;
    std::string errorPath;
    try {
        for (const std::string& path : paths) {
            format::MappedFile file;
            throwOnError(file.open(path.c_str()), path, "read");
            merger.addShard(errorPath = path, file.bytes());
            const Archive shard = Archive::fromMemory(file.bytes().data(), file.bytes().size());
            digests.addShard(path, {shard.index().data.data(), shard.index().data.size()});
            files.add(path, file.bytes().size());
        }
        errorPath.clear();
        return merger.finish();
    } catch (const ArchiveError& error) {
        throw FileError(errorPath, error.what());
    }
}

}  // namespace

PackReport mergeShards(std::span<const std::string> paths, const std::string& outputDir, unsigned jobs) {
    platform::expectHeapGrowth();
    ShardMerger merger;
    ShardFiles files;
    platform::DiskReader sources;
    PackInput& input = loadShards(paths, merger, files);
    input.blobs = &files;
    input.sources = &sources;
    if (input.name.find_first_of("/\\") != std::string::npos)
        throw FileError(paths[0], formatText("the archive name '{}' contains a path separator", input.name));
    throwOnError(platform::createDirectories(outputDir), outputDir, "create the directory");
    const std::string base = joinPath(outputDir, input.name);
    // Merges take no lock, so a recent temporary file may belong to a concurrent one.
    platform::removeStaleTemporaryFiles({base + ".spvpack", base + ".hpp"}, platform::kStaleTemporaryAge);
    try {
        platform::ParallelExecutor executor(jobs);
        return OutputWriter(outputDir, input.name, executor).packAndWrite(input, format::Kind::Cooked);
    } catch (const CorruptBlobError& corrupt) {
        throw FileError(files.getPathAt(corrupt.offset), "a module is corrupt, or the shard changed during the merge");
    }
}

}  // namespace shadercook::batch
