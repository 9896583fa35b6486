#include "cook/archive/blobs.h"

#include <algorithm>
#include <cstring>
#include <numeric>

#include "cook/platform/file_parts.h"

namespace shadercook {

BlobRef MemoryBlobStore::addBlob(std::string_view bytes) {
    const BlobRef blob = BlobRef::fromBytes(bytes, bytes_.size());
    bytes_ += bytes;
    return blob;
}

bool MemoryBlobStore::readAt(uint64_t offset, void* bytes, size_t size) const {
    return offset <= bytes_.size() && bytes_.copy(static_cast<char*>(bytes), size, offset) == size;
}

BlobBatch::BlobBatch(const BlobReader& reader, std::span<const BlobRef> blobs) : blobWords_(blobs.size()) {
    constexpr size_t kWord = sizeof(uint32_t);
    std::vector<uint32_t> order(blobs.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](uint32_t itemIndex) { return blobs[itemIndex].offset; });
    size_t totalBytes = 0;
    for (const BlobRef& blob : blobs) totalBytes += blob.size;
    words_ = std::make_unique_for_overwrite<uint32_t[]>(totalBytes / kWord);

    uint32_t* destination = words_.get();
    for (auto next = order.begin(); next != order.end();) {
        const uint64_t start = blobs[*next].offset;
        uint64_t end = start;
        for (; next != order.end() && blobs[*next].offset <= end; ++next) {
            const BlobRef& blob = blobs[*next];
            blobWords_[*next] = {destination + (blob.offset - start) / kWord, blob.size / kWord};
            end = std::max(end, blob.offset + blob.size);
        }
        if (!reader.readAt(start, destination, end - start)) throw CorruptBlobError{start};
        destination += (end - start) / kWord;
    }
    for (size_t i = 0; i < blobs.size(); ++i) {
        const bool isValid = format::computeModuleChecksum(blobWords_[i].data(), blobs[i].size) == blobs[i].checksum;
        if (!isValid) throw CorruptBlobError{blobs[i].offset};
    }
}

std::vector<format::Range> partitionIntoBatches(size_t count, FunctionRef<size_t(uint32_t item)> getItemSize) {
    std::vector<format::Range> batches;
    size_t bytes = 0;
    for (uint32_t item = 0; item < count; ++item) {
        if (batches.empty() || bytes >= platform::FileParts::kDefaultPartBytes) {
            batches.push_back({item});
            bytes = 0;
        }
        ++batches.back().count;
        bytes += getItemSize(item);
    }
    return batches;
}

void forEachBatch(platform::ParallelExecutor& executor, size_t count, FunctionRef<size_t(uint32_t item)> getItemSize,
                  FunctionRef<void(format::Range batch, unsigned thread)> visit) {
    const std::vector<format::Range> batches = partitionIntoBatches(count, getItemSize);
    executor.forEach(batches.size(), [&](size_t item, unsigned thread) { visit(batches[item], thread); });
}

void forEachBlob(const BlobReader& reader, std::span<const BlobRef> blobs, platform::ParallelExecutor& executor,
                 FunctionRef<void(uint32_t blob, std::span<const uint32_t> words)> visit) {
    const auto getBlobSize = [&](uint32_t itemIndex) { return blobs[itemIndex].size; };
    forEachBatch(executor, blobs.size(), getBlobSize, [&](format::Range batch, unsigned /*thread*/) {
        const BlobBatch words(reader, blobs.subspan(batch.first, batch.count));
        for (uint32_t i = 0; i < batch.count; ++i) visit(batch.first + i, words[i]);
    });
}

}  // namespace shadercook
