// Readers probe the current table without a lock. A writer takes the lock, and publishes a larger copy when the table
// is full. Old tables are retained, because a reader may still be probing them.
#include "base/name_table.h"

#include <algorithm>
#include <atomic>
#include <iterator>
#include <mutex>

#include "base/arena.h"
#include "support/hash.h"

namespace shadercook {

namespace {

constexpr const char* kPredefinedSpellings[] = {
    "",   "break",  "case",   "continue", "default", "discard", "do",     "else", "false",  "for",
    "if", "return", "switch", "true",     "while",   "const",   "struct", "main", "length",
};
static_assert(std::size(kPredefinedSpellings) == static_cast<size_t>(Name::FirstDynamic));

constexpr uint32_t kInitialCapacity = 1024;
constexpr uint32_t kNotFound = UINT32_MAX;

struct Entry {
    const char* text;
    size_t size;
    uint64_t hash;
};

struct Table {
    explicit Table(uint32_t entryCount)
        : capacity(entryCount),
          mask(2 * entryCount - 1),
          entries(std::make_unique_for_overwrite<Entry[]>(entryCount)),
          slots(std::make_unique<std::atomic<uint32_t>[]>(size_t{mask} + 1)) {}

    uint32_t find(std::string_view spelling, uint64_t hash) const {
        for (size_t slotIndex = hash & mask;; slotIndex = (slotIndex + 1) & mask) {
            const uint32_t index = slots[slotIndex].load(std::memory_order_acquire) - 1;
            if (index == kNotFound) return kNotFound;
            const Entry& entry = entries[index];
            if (entry.hash == hash && std::string_view(entry.text, entry.size) == spelling) return index;
        }
    }

    void publish(uint32_t index, const Entry& entry) {
        entries[index] = entry;
        size_t slotIndex = entry.hash & mask;
        while (slots[slotIndex].load(std::memory_order_relaxed) != 0) slotIndex = (slotIndex + 1) & mask;
        slots[slotIndex].store(index + 1, std::memory_order_release);
    }

    uint32_t capacity;
    uint32_t mask;
    std::unique_ptr<Entry[]> entries;
    std::unique_ptr<std::atomic<uint32_t>[]> slots;  // An entry's index plus one, or 0
    std::unique_ptr<Table> previous;
};

}  // namespace

struct NameTable::Impl {
    const Table& getTable() const { return *current.load(std::memory_order_acquire); }

    uint32_t add(std::string_view spelling, uint64_t hash) {
        const std::lock_guard lock(mutex);
        if (const uint32_t index = newest->find(spelling, hash); index != kNotFound) return index;
        if (count == newest->capacity) grow();
        newest->publish(count, {spellings.copy(spelling).data(), spelling.size(), hash});
        return count++;
    }

    void grow() {
        auto grown = std::make_unique<Table>(4 * count);
        for (uint32_t i = 0; i < count; ++i) grown->publish(i, newest->entries[i]);
        grown->previous = std::move(newest);
        newest = std::move(grown);
        current.store(newest.get(), std::memory_order_release);
    }

    std::unique_ptr<Table> newest = std::make_unique<Table>(kInitialCapacity);
    std::atomic<const Table*> current = newest.get();
    Arena spellings;
    std::mutex mutex;
    uint32_t count = 0;
};

NameTable::NameTable() : impl_(std::make_unique<Impl>()) {
    for (const char* spelling : kPredefinedSpellings) intern(spelling);
}

NameTable::~NameTable() = default;

Name NameTable::intern(std::string_view spelling) {
    const uint64_t hash = hash64(spelling.data(), spelling.size());
    const uint32_t index = impl_->getTable().find(spelling, hash);
    return static_cast<Name>(index != kNotFound ? index : impl_->add(spelling, hash));
}

std::string_view NameTable::operator[](Name name) const {
    const Entry& entry = impl_->getTable().entries[static_cast<size_t>(name)];
    return {entry.text, entry.size};
}

uint64_t NameTable::getHash(Name name) const { return impl_->getTable().entries[static_cast<size_t>(name)].hash; }

}  // namespace shadercook
