// Merges the declaration orders of several variants, each of which declares a subset of the items, by topological sort.
#pragma once

#include <cstdint>
#include <span>
#include <unordered_set>
#include <utility>
#include <vector>

namespace shadercook::packing {

class DeclarationOrder {
public:
    explicit DeclarationOrder(size_t itemCount) : predecessors_(itemCount), isAdded_(itemCount) {}

    void beginSequence() { previous_ = kNoItem; }

    // Appends an item in [0, itemCount) to the current sequence.
    void addItem(uint32_t item) {
        if (!isAdded_[item]) items_.push_back(item);
        isAdded_[item] = true;
        const uint32_t previous = std::exchange(previous_, item);
        std::vector<uint32_t>& predecessors = predecessors_[item];
        if (previous == kNoItem || (!predecessors.empty() && predecessors.back() == previous)) return;
        if (edges_.insert(uint64_t{previous} << 32 | item).second) predecessors.push_back(previous);
    }

    // Returns the items that directly precede `item` in some sequence.
    std::span<const uint32_t> getPredecessors(uint32_t item) const { return predecessors_[item]; }

    // Returns the added items, each after its predecessors. Where sequences disagree, a back edge is ignored.
    std::vector<uint32_t> sortItems() const {
        std::vector<uint32_t> order;
        std::vector<bool> isVisited(predecessors_.size());
        std::vector<std::pair<uint32_t, size_t>> stack;
        const auto visit = [&](uint32_t item) {
            if (!isVisited[item]) stack.emplace_back(item, 0);
            isVisited[item] = true;
        };
        for (const uint32_t root : items_) {
            for (visit(root); !stack.empty();) {
                const auto [item, nextEdge] = stack.back();
                if (nextEdge < predecessors_[item].size()) {
                    ++stack.back().second;
                    visit(predecessors_[item][nextEdge]);
                } else {
                    order.push_back(item);
                    stack.pop_back();
                }
            }
        }
        return order;
    }

private:
    static constexpr uint32_t kNoItem = UINT32_MAX;

    std::vector<std::vector<uint32_t>> predecessors_;
    std::vector<bool> isAdded_;
    std::vector<uint32_t> items_;  // In order of first occurrence
    std::unordered_set<uint64_t> edges_;
    uint32_t previous_ = kNoItem;
};

}  // namespace shadercook::packing
