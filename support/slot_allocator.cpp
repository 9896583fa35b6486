#include "support/slot_allocator.h"

#include <algorithm>
#include <iterator>

namespace shadercook {

void SlotAllocator::reserve(Cliques cliques, uint32_t first, uint32_t count) {
    if (count == 0) return;
    for (const Clique clique : cliques) insertInterval(clique, first, uint64_t{first} + count);
}

std::optional<uint32_t> SlotAllocator::findFree(Cliques cliques, uint32_t count, uint32_t minimum) const {
    uint64_t first = minimum;
    // Cycles through the cliques until all of them accept the same candidate.
    for (size_t index = 0, acceptedCount = 0; acceptedCount < cliques.size(); index = (index + 1) % cliques.size()) {
        const uint64_t next = skipOccupied(cliques[index], first, count);
        acceptedCount = next == first ? acceptedCount + 1 : 1;
        first = next;
    }
    if (first + std::max(count, 1U) > kSlotLimit) return std::nullopt;
    return static_cast<uint32_t>(first);
}

std::optional<uint32_t> SlotAllocator::allocate(Cliques cliques, uint32_t count, uint32_t minimum) {
    const std::optional<uint32_t> first = findFree(cliques, count, minimum);
    if (first) reserve(cliques, *first, count);
    return first;
}

void SlotAllocator::insertInterval(Clique clique, uint64_t begin, uint64_t end) {
    auto next = intervals_.upper_bound({clique, begin});
    auto merged = next == intervals_.begin() ? intervals_.end() : std::prev(next);
    if (merged == intervals_.end() || merged->first.first != clique || merged->second < begin) {
        merged = intervals_.emplace_hint(next, std::pair(clique, begin), end);
    }
    merged->second = std::max(merged->second, end);
    while (next != intervals_.end() && next->first <= std::pair(clique, merged->second)) {
        merged->second = std::max(merged->second, next->second);
        next = intervals_.erase(next);
    }
}

// Returns the start of the clique's first gap of `count` slots at or above `first`.
uint64_t SlotAllocator::skipOccupied(Clique clique, uint64_t first, uint32_t count) const {
    auto next = intervals_.upper_bound({clique, first});
    if (next != intervals_.begin()) {
        const auto& [key, end] = *std::prev(next);
        if (key.first == clique) first = std::max(first, end);
    }
    for (; next != intervals_.end() && next->first < std::pair(clique, first + count); ++next) first = next->second;
    return first;
}

}  // namespace shadercook
