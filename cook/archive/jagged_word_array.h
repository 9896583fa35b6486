// A jagged array of 32-bit words in one buffer, the form in which an archive's index stores interfaces and usage bits.
#pragma once

#include <span>
#include <vector>

#include "shadercook/archive_format.h"

namespace shadercook::packing {

struct JaggedWordArray {
    std::vector<uint32_t> words;
    std::vector<format::Range> rows;

    // Add all rows, then allocate the storage. Rows may then be filled concurrently.
    uint32_t addRow(size_t wordCount);
    void allocateStorage();
    std::span<uint32_t> operator[](uint32_t row) { return std::span(words).subspan(rows[row].first, rows[row].count); }

    // Keeps the first of each set of equal rows. Returns the new index of every old row.
    std::vector<uint32_t> deduplicate();
};

// A bit set has one bit per variable, least significant bit first.
inline size_t getBitSetWordCount(size_t variableCount) { return (variableCount + 31) / 32; }
inline bool hasBit(const uint32_t* bits, size_t variable) { return (bits[variable / 32] >> variable % 32 & 1) != 0; }
// Sets the bit of each variable that has `flag`. `bits` must be zero-initialized.
void setBits(std::span<uint32_t> bits, const reflection::CompilationMetadata& metadata,
             reflection::VariableNote::Flag flag);

}  // namespace shadercook::packing
