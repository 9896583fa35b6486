// Interns 128-bit hashes as dense indices, in order of first occurrence.
#pragma once

#include <utility>
#include <vector>

#include "shadercook/compiler.h"
#include "support/index_set.h"

namespace shadercook::packing {

class HashInterner {
public:
    explicit HashInterner(size_t expectedCount) { hashes_.reserve(expectedCount); }

    // Returns the index, and whether the hash is new.
    std::pair<uint32_t, bool> internHash(Hash128 hash) {
        const auto low = static_cast<uint32_t>(hash.low);
        const uint32_t existing = index_.find(low, [&](uint32_t itemIndex) { return hashes_[itemIndex] == hash; });
        if (existing != IndexSet::kNotFound) return {existing, false};
        const auto number = static_cast<uint32_t>(hashes_.size());
        index_.insert(low, number);
        hashes_.push_back(hash);
        return {number, true};
    }

    // Later hashes are not matched with earlier ones, but indices continue to increase.
    void startNewScope() { index_.clear(); }

private:
    std::vector<Hash128> hashes_;
    IndexSet index_;
};

}  // namespace shadercook::packing
