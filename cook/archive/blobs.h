// References to stored modules and reflection ("blobs"), and batched parallel reads of them. The blobs stay in a file
// until they are packed, because those of a large cook do not fit in memory.
#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "cook/platform/parallel_executor.h"
#include "shadercook/archive_format.h"
#include "support/function_ref.h"

namespace shadercook {

template <class Items> std::string_view asBytes(const Items& items) {
    return {reinterpret_cast<const char*>(std::data(items)), std::size(items) * sizeof(*std::data(items))};
}

// The offset, size and checksum of a stored blob.
struct BlobRef {
    uint64_t offset = 0;
    uint32_t size = 0;      // In bytes
    uint32_t checksum = 0;  // format::computeModuleChecksum() of the blob

    static BlobRef fromBytes(std::string_view bytes, uint64_t offset) {
        return {offset, static_cast<uint32_t>(bytes.size()), format::computeModuleChecksum(bytes.data(), bytes.size())};
    }
};

// Thrown if a blob cannot be read or has the wrong checksum.
struct CorruptBlobError {
    uint64_t offset = 0;
};

class BlobReader {
public:
    virtual ~BlobReader() = default;
    // Must be thread-safe. Returns false if fewer than `size` bytes could be read.
    virtual bool readAt(uint64_t offset, void* bytes, size_t size) const = 0;
};

class MemoryBlobStore final : public BlobReader {
public:
    BlobRef addBlob(std::string_view bytes);
    bool readAt(uint64_t offset, void* bytes, size_t size) const override;

private:
    std::string bytes_;
};

// Loads blobs and verifies their checksums. Adjacent blobs are loaded by a single read.
class BlobBatch {
public:
    BlobBatch(const BlobReader& reader, std::span<const BlobRef> blobs);

    std::span<const uint32_t> operator[](size_t blob) const { return blobWords_[blob]; }

private:
    std::unique_ptr<uint32_t[]> words_;
    std::vector<std::span<const uint32_t>> blobWords_;
};

// Partitions `count` items into batches by byte size.
std::vector<format::Range> partitionIntoBatches(size_t count, FunctionRef<size_t(uint32_t item)> getItemSize);

// These two call `visit` concurrently from the threads of `executor`.
void forEachBatch(platform::ParallelExecutor& executor, size_t count, FunctionRef<size_t(uint32_t item)> getItemSize,
                  FunctionRef<void(format::Range batch, unsigned thread)> visit);
void forEachBlob(const BlobReader& reader, std::span<const BlobRef> blobs, platform::ParallelExecutor& executor,
                 FunctionRef<void(uint32_t blob, std::span<const uint32_t> words)> visit);

}  // namespace shadercook
