// Union-find over the integers [0, count). The representative of a set is its lowest element.
#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace shadercook::packing {

class DisjointSets {
public:
    explicit DisjointSets(size_t count = 0) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0); }

    uint32_t findRoot(uint32_t element) {
        while (parents_[element] != element) element = parents_[element] = parents_[parents_[element]];
        return element;
    }

    void unite(uint32_t a, uint32_t b) {
        const auto [low, high] = std::minmax({findRoot(a), findRoot(b)});
        parents_[high] = low;
    }

private:
    std::vector<uint32_t> parents_;
};

}  // namespace shadercook::packing
