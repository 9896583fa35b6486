#include "base/arena.h"

#include <algorithm>

#include "base/limits.h"

namespace shadercook {

namespace {
constexpr size_t kFirstChunkBytes = size_t{64} << 10;
constexpr size_t kMaxChunkGrowthShift = 8;
}  // namespace

Arena::~Arena() {
    for (const std::span<std::byte> chunk : chunks_) ::operator delete(chunk.data());
}

void Arena::reset() {
    chunksInUse_ = 0;
    next_ = end_ = nullptr;
}

void Arena::startChunk(size_t bytes) {
    if (chunksInUse_ == chunks_.size() || chunks_[chunksInUse_].size() < bytes) {
        const size_t size = std::max(bytes, kFirstChunkBytes << std::min(chunksInUse_, kMaxChunkGrowthShift));
        size_t total = size;
        for (size_t i = 0; i < chunksInUse_; ++i) total += chunks_[i].size();
        if (total > limits::kMaxArenaBytes)
            throw LimitExceeded{"bytes of memory for one shader", limits::kMaxArenaBytes};

        if (chunksInUse_ == chunks_.size()) chunks_.emplace_back();
        ::operator delete(std::exchange(chunks_[chunksInUse_], {}).data());
        chunks_[chunksInUse_] = {static_cast<std::byte*>(::operator new(size)), size};
    }
    const std::span<std::byte> chunk = chunks_[chunksInUse_++];
    next_ = chunk.data();
    end_ = next_ + chunk.size();
}

}  // namespace shadercook
