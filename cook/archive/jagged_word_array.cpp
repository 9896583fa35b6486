#include "cook/archive/jagged_word_array.h"

#include <algorithm>

#include "support/hash.h"
#include "support/index_set.h"

namespace shadercook::packing {

namespace {

uint32_t getEndOffset(std::span<const format::Range> rows) {
    return rows.empty() ? 0 : rows.back().first + rows.back().count;
}

}  // namespace

uint32_t JaggedWordArray::addRow(size_t wordCount) {
    rows.push_back({getEndOffset(rows), static_cast<uint32_t>(wordCount)});
    return static_cast<uint32_t>(rows.size() - 1);
}

// Interfaces can dominate a large cook's memory. Spare capacity lets the index be built in this buffer without a copy.
void JaggedWordArray::allocateStorage() {
    words.reserve(size_t{getEndOffset(rows)} / 2 * 3);
    words.resize(getEndOffset(rows));
}

std::vector<uint32_t> JaggedWordArray::deduplicate() {
    const std::vector<format::Range> all = std::move(rows);
    rows.clear();
    std::vector<uint32_t> newIndices;
    newIndices.reserve(all.size());
    IndexSet distinctRows;
    for (const format::Range range : all) {
        const std::span<const uint32_t> row = std::span(words).subspan(range.first, range.count);
        const auto hash = static_cast<uint32_t>(hash64(row.data(), row.size_bytes()));
        uint32_t number =
            distinctRows.find(hash, [&](uint32_t itemIndex) { return std::ranges::equal(row, (*this)[itemIndex]); });
        if (number == IndexSet::kNotFound) {
            distinctRows.insert(hash, number = addRow(row.size()));
            if (rows.back().first != range.first) std::ranges::copy(row, (*this)[number].begin());
        }
        newIndices.push_back(number);
    }
    words.resize(getEndOffset(rows));
    return newIndices;
}

void setBits(std::span<uint32_t> bits, const reflection::CompilationMetadata& metadata,
             reflection::VariableNote::Flag flag) {
    for (size_t i = 0; i < metadata.variables.size(); ++i) {
        if (metadata.variables[i].flags & flag) bits[i / 32] |= 1U << i % 32;
    }
}

}  // namespace shadercook::packing
