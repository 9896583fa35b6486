// An open-addressing hash set of indices into an array that the caller owns, for hash-consing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace shadercook {

class IndexSet {
public:
    static constexpr uint32_t kNotFound = UINT32_MAX;

    template <class Matches> uint32_t find(uint32_t hash, Matches matches) const {
        if (count_ == 0) return kNotFound;
        const size_t mask = slots_.size() - 1;
        for (size_t slotIndex = hash & mask; slots_[slotIndex].index != kNotFound; slotIndex = (slotIndex + 1) & mask) {
            if (slots_[slotIndex].hash == hash && matches(slots_[slotIndex].index)) return slots_[slotIndex].index;
        }
        return kNotFound;
    }

    bool empty() const { return count_ == 0; }

    void insert(uint32_t hash, uint32_t index) {
        if (2 * ++count_ > slots_.size()) [[unlikely]]
            grow();
        insertSlot({hash, index});
    }

    // Amortized time is proportional to the number of insertions, not to the peak capacity.
    void clear() {
        if (count_ == 0) return;
        const bool oversized = slots_.size() > kInitialSlots && slots_.size() > 16 * count_;
        slots_.assign(oversized ? kInitialSlots : slots_.size(), Slot{});
        count_ = 0;
    }

private:
    static constexpr size_t kInitialSlots = 128;

    struct Slot {
        uint32_t hash = 0;
        uint32_t index = kNotFound;
    };

    void insertSlot(Slot slot) {
        const size_t mask = slots_.size() - 1;
        size_t slotIndex = slot.hash & mask;
        while (slots_[slotIndex].index != kNotFound) slotIndex = (slotIndex + 1) & mask;
        slots_[slotIndex] = slot;
    }

    void grow() {
        std::vector<Slot> old(slots_.empty() ? kInitialSlots : slots_.size() * 4);
        old.swap(slots_);
        for (const Slot slot : old) {
            if (slot.index != kNotFound) insertSlot(slot);
        }
    }

    std::vector<Slot> slots_;
    size_t count_ = 0;
};

}  // namespace shadercook
