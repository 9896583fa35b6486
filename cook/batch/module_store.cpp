#include "cook/batch/module_store.h"

#include <algorithm>

#include "cook/batch/request.h"

namespace shadercook::batch {

namespace {

constexpr size_t kWriteBufferBytes = size_t{64} << 10;
constexpr uint64_t kCompactionSlackBytes = uint64_t{256} << 10;

}  // namespace

ModuleStore::ModuleStore(std::string path) : path_(std::move(path)) {
    throwOnError(file_.open(path_, platform::File::Mode::Update), path_);
    throwOnError(file_.lock(), path_, "lock");
    size_ = file_.size();
}

void ModuleStore::clear() { truncate(0); }

void ModuleStore::truncate(uint64_t size) {
    if (size_.exchange(size) != size) throwOnError(file_.resize(size), path_);
}

// Works in place. If it is interrupted, the next cook finds mismatched checksums and starts from scratch.
void ModuleStore::compact(BuildState& live) {
    std::vector<BlobRef*> blobs;
    for (uint32_t id = 0; id < live.modules.size(); ++id) blobs.push_back(&live.modules[id].blob);
    for (uint32_t id = 0; id < live.reflections.size(); ++id) blobs.push_back(&live.reflections[id].blob);
    uint64_t liveBytes = 0;
    for (const BlobRef* blob : blobs) liveBytes += blob->size;
    if (size_ <= 2 * liveBytes + kCompactionSlackBytes) return;

    std::ranges::sort(blobs, {}, &BlobRef::offset);
    uint64_t end = 0;
    std::vector<BlobRef> batchBlobs;
    std::string bytes;
    for (const format::Range range : partitionIntoBatches(blobs.size(), [&](uint32_t at) { return blobs[at]->size; })) {
        const std::span<BlobRef* const> batch = std::span(blobs).subspan(range.first, range.count);
        batchBlobs.clear();
        for (const BlobRef* blob : batch) batchBlobs.push_back(*blob);
        const BlobBatch words(*this, batchBlobs);
        bytes.clear();
        for (size_t i = 0; i < batch.size(); ++i) {
            batch[i]->offset = end + bytes.size();
            bytes += asBytes(words[i]);
        }
        throwOnError(file_.writeAt(end, bytes), path_);
        end += bytes.size();
    }
    truncate(end);
}

void ModuleStore::Writer::add(BlobRef& blob, std::string_view bytes) {
    if (bytes_.size() + bytes.size() > kWriteBufferBytes) flush();
    bytes_.reserve(kWriteBufferBytes);
    blob = BlobRef::fromBytes(bytes, bytes_.size());
    bytes_ += bytes;
    blobs_.push_back(&blob);
}

void ModuleStore::Writer::flush() {
    const uint64_t start = store_.size_.fetch_add(bytes_.size());
    throwOnError(store_.file_.writeAt(start, bytes_), store_.path_);
    for (BlobRef* blob : blobs_) blob->offset += start;
    bytes_.clear();
    blobs_.clear();
}

}  // namespace shadercook::batch
