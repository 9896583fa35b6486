// A concurrent append-only array with stable addresses, and a sharded hash index on each entry's `key`.
#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <memory>
#include <mutex>

#include "shadercook/compiler.h"
#include "support/index_set.h"

namespace shadercook::batch {

inline constexpr uint32_t kNone = UINT32_MAX;

template <class Entry> class ConcurrentTable {
public:
    ConcurrentTable() = default;
    ConcurrentTable(const ConcurrentTable&) = delete;
    ConcurrentTable& operator=(const ConcurrentTable&) = delete;

    ~ConcurrentTable() {
        for (uint32_t id = 0; id < size(); ++id) std::destroy_at(&(*this)[id]);
        for (unsigned chunk = 0; chunk < kChunkCount && chunks_[chunk]; ++chunk) {
            std::allocator<Entry>().deallocate(chunks_[chunk], kFirstChunkSize << chunk);
        }
    }

    // Iterating requires that no thread is adding.
    uint32_t size() const { return size_.load(std::memory_order_relaxed); }
    Entry& operator[](uint32_t id) { return *getAddress(id); }
    const Entry& operator[](uint32_t id) const { return *getAddress(id); }

    // Visits all entries, as one span per chunk.
    template <class Visitor> void forEachChunk(Visitor visit) const {
        for (size_t first = 0, length = kFirstChunkSize; first < size(); first += length, length *= 2) {
            visit(std::span<const Entry>(getAddress(static_cast<uint32_t>(first)), std::min(length, size() - first)));
        }
    }

    // intern() does not find the entry until addToIndex() is called.
    uint32_t add(Entry entry) {
        const uint32_t id = size_.fetch_add(1, std::memory_order_relaxed);
        if (!chunks_[getChunkIndex(id)].load(std::memory_order_acquire)) allocateUpTo(getChunkIndex(id));
        std::construct_at(getAddress(id), std::move(entry));
        return id;
    }

    // Not thread-safe.
    void addToIndex(uint32_t id) {
        const Hash128 key = (*this)[id].key;
        getShard(key).ids.insert(static_cast<uint32_t>(key.low), id);
    }

    // Finds or adds the entry for `key`, and calls `visit(entry, isNew)` under the shard's lock.
    template <class Visitor> uint32_t intern(Hash128 key, Visitor visit) {
        Shard& shard = getShard(key);
        const auto hash = static_cast<uint32_t>(key.low);
        const std::lock_guard lock(shard.mutex);
        uint32_t id = shard.ids.find(hash, [&](uint32_t candidate) { return (*this)[candidate].key == key; });
        const bool isNew = id == IndexSet::kNotFound;
        if (isNew) shard.ids.insert(hash, id = add(Entry{key}));
        visit((*this)[id], isNew);
        return id;
    }

private:
    static constexpr size_t kFirstChunkSize = 64;  // Each chunk is twice the one before.
    static constexpr unsigned kChunkCount = 27;
    static constexpr size_t kShardCount = 64;
    static constexpr size_t kCacheLine = 64;

    struct Shard {
        std::mutex mutex;
        IndexSet ids;
    };

    static unsigned getChunkIndex(uint32_t id) {
        return static_cast<unsigned>(std::bit_width(id / kFirstChunkSize + 1)) - 1;
    }
    Shard& getShard(Hash128 key) { return shards_[key.high % kShardCount]; }

    Entry* getAddress(uint32_t id) const {
        const unsigned chunk = getChunkIndex(id);
        return chunks_[chunk].load(std::memory_order_relaxed) + (id + kFirstChunkSize - (kFirstChunkSize << chunk));
    }

    void allocateUpTo(unsigned last) {
        const std::lock_guard lock(growthMutex_);
        for (unsigned chunk = 0; chunk <= last; ++chunk) {
            if (!chunks_[chunk]) chunks_[chunk] = std::allocator<Entry>().allocate(kFirstChunkSize << chunk);
        }
    }

    std::atomic<Entry*> chunks_[kChunkCount] = {};
    std::mutex growthMutex_;
    Shard shards_[kShardCount];
    alignas(kCacheLine) std::atomic<uint32_t> size_ = 0;  // Aligned against false sharing
};

// A per-thread, direct-mapped cache in front of ConcurrentTable::intern(), which avoids lock contention on entries that
// most variants share.
template <class Entry> class InternCache {
public:
    explicit InternCache(ConcurrentTable<Entry>& table) : table_(table) {}

    // Returns the entry's id. `fill` initializes a new entry outside the lock, so other threads may already have its
    // id.
    template <class Fill> uint32_t intern(Hash128 key, Fill fill) {
        Slot& slot = slots_[key.low % std::size(slots_)];
        if (slot.id != kNone && slot.key == key) return slot.id;
        bool isInserted = false;
        slot = {key, table_.intern(key, [&](const Entry&, bool isNew) { isInserted = isNew; })};
        if (isInserted) fill(table_[slot.id]);
        return slot.id;
    }

private:
    struct Slot {
        Hash128 key;
        uint32_t id = kNone;
    };

    ConcurrentTable<Entry>& table_;
    Slot slots_[64];
};

}  // namespace shadercook::batch
