// First-fit allocator of bindings and locations ("slots") over an interference graph.
//
// The graph is represented by its cliques: the caller names each clique with an integer, and two variables interfere
// if they have a clique in common. Within one module a clique is a descriptor set or a location space. In a cook it is
// a shader, a variant or a pipeline. The caller reserves the precolored variables, then allocates the others in order.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory_resource>
#include <optional>
#include <span>
#include <utility>

namespace shadercook {

class SlotAllocator {
public:
    using Clique = uint64_t;
    using Cliques = std::span<const Clique>;

    // Slots are below this value, which callers use for "unassigned".
    static constexpr uint32_t kSlotLimit = UINT32_MAX;

    // Marks [first, first + count) as occupied in each clique. Reservations may overlap.
    void reserve(Cliques cliques, uint32_t first, uint32_t count);
    // Returns the lowest slot at or above `minimum` that starts `count` consecutive slots which are free in every
    // clique, or nullopt if there is none.
    std::optional<uint32_t> findFree(Cliques cliques, uint32_t count, uint32_t minimum = 0) const;
    // Reserves the range that findFree() returns.
    std::optional<uint32_t> allocate(Cliques cliques, uint32_t count, uint32_t minimum = 0);

    // Overloads for a variable that is in a single clique.
    void reserve(Clique clique, uint32_t first, uint32_t count) { reserve(Cliques(&clique, 1), first, count); }
    std::optional<uint32_t> findFree(Clique clique, uint32_t count, uint32_t minimum = 0) const {
        return findFree(Cliques(&clique, 1), count, minimum);
    }
    std::optional<uint32_t> allocate(Clique clique, uint32_t count, uint32_t minimum = 0) {
        return allocate(Cliques(&clique, 1), count, minimum);
    }

private:
    void insertInterval(Clique clique, uint64_t begin, uint64_t end);
    uint64_t skipOccupied(Clique clique, uint64_t first, uint32_t count) const;

    // Holds the intervals of a typical module, so that compiling one does not touch the heap.
    std::array<std::byte, 2048> inlineStorage_;
    std::pmr::monotonic_buffer_resource memory_{inlineStorage_.data(), inlineStorage_.size()};
    // Maps (clique, begin) to end. Adjacent intervals are coalesced, so dense allocation keeps one per clique.
    std::pmr::map<std::pair<Clique, uint64_t>, uint64_t> intervals_{&memory_};
};

}  // namespace shadercook
