// The instruction words of one section of a module's logical layout.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>

#include "base/buffer.h"
#include "base/limits.h"

namespace shadercook::spirv {

using Id = uint32_t;
using Words = std::initializer_list<uint32_t>;

inline constexpr size_t kMaxInstructionWords = 0xFFFF;

// An optional operand, absent if `id` is 0.
inline std::span<const Id> makeOptionalOperand(const Id& id) { return {&id, id != 0 ? 1U : 0U}; }

class Section {
public:
    // The caller fills in the operands before anything else is added.
    uint32_t* beginInstruction(uint32_t op, size_t operandCount) {
        if (operandCount >= kMaxInstructionWords) throw LimitExceeded{"words in one instruction", kMaxInstructionWords};
        uint32_t* const first = words_.extend(1 + operandCount);
        *first = static_cast<uint32_t>(operandCount + 1) << 16 | op;
        return first + 1;
    }

    void add(uint32_t op, Words operands) {
        uint32_t* next = beginInstruction(op, operands.size());
        for (const uint32_t word : operands) *next++ = word;
    }

    void add(uint32_t op, Words head, std::span<const uint32_t> tail) {
        uint32_t* next = beginInstruction(op, head.size() + tail.size());
        for (const uint32_t word : head) *next++ = word;
        for (const uint32_t word : tail) *next++ = word;
    }

    void addText(uint32_t op, Words head, std::string_view text, std::span<const uint32_t> tail = {}) {
        const size_t textWords = text.size() / 4 + 1;
        uint32_t* next = beginInstruction(op, head.size() + textWords + tail.size());
        for (const uint32_t word : head) *next++ = word;
        static_assert(std::endian::native == std::endian::little);
        next[textWords - 1] = 0;
        text.copy(reinterpret_cast<char*>(next), text.size());
        std::copy(tail.begin(), tail.end(), next + textWords);
    }

    // Appends an operand to the last instruction, which starts at word `first`.
    void appendOperand(uint32_t first, uint32_t word) {
        words_.push(word);
        words_[first] += 1U << 16;
    }

    void clear() { words_.clear(); }
    uint32_t size() const { return static_cast<uint32_t>(words_.size()); }
    uint32_t& operator[](size_t index) { return words_[index]; }
    std::span<const uint32_t> words() const { return words_.span(); }

private:
    Buffer<uint32_t> words_;
};

}  // namespace shadercook::spirv
