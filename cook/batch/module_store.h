// NAME.modules: an append-only blob store of compiled modules and reflection, which keeps them out of memory and across
// cooks.
//
// The build state has each blob's offset and checksum. The file is also the lock that serializes cooks of the same
// outputs.
#pragma once

#include "cook/batch/build_state.h"

namespace shadercook::batch {

class ModuleStore final : public BlobReader {
public:
    // Blocks until it has the lock.
    explicit ModuleStore(std::string path);

    void clear();
    bool readAt(uint64_t offset, void* bytes, size_t size) const override { return file_.readAt(offset, bytes, size); }
    // Removes the blobs that `live` does not reference, once they take more space than the others. Throws if a blob is
    // corrupt.
    void compact(BuildState& live);

    // Buffers one thread's blobs into large writes. A blob is readable after flush().
    class Writer {
    public:
        explicit Writer(ModuleStore& store) : store_(store) {}
        // `blob` must keep its address until flush(), which sets its offset.
        void add(BlobRef& blob, std::string_view bytes);
        void flush();

    private:
        ModuleStore& store_;
        std::string bytes_;
        std::vector<BlobRef*> blobs_;
    };

private:
    void truncate(uint64_t size);

    std::string path_;
    platform::File file_;
    std::atomic<uint64_t> size_ = 0;
};

}  // namespace shadercook::batch
