// The reversible transform that a shipped archive applies to SPIR-V before zstd; docs/archive-format.md specifies it.
//
// It encodes equal code as equal bytes in any module, whatever the ids: a value by its distance in definitions, and a
// type, constant or global by a hash of its definition. The encoder and the decoder share one traversal, and differ in
// the `Coder` that writes or reads each word. It is lossless for any words: a wrong row in kForms only costs space.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "opcode_forms.h"

namespace shadercook::format {

inline constexpr size_t kHeaderWords = 5;
inline constexpr size_t kBoundWord = 3;

// The ranges of the first byte of an encoded id operand.
inline constexpr uint32_t kNearDistanceCount = 96;              // Smaller codes are distances in definitions.
inline constexpr uint32_t kFirstTypeSlot = kNearDistanceCount;  // 96 codes
inline constexpr uint32_t kFirstOtherSlot = 192;                // 16 codes, followed by a byte
inline constexpr uint32_t kFirstFarDistance = 208;              // 16 codes, followed by a byte
inline constexpr uint32_t kFirstNearForward = 224;              // A small difference from the last result id
inline constexpr uint32_t kFirstUnusedGlobal = 250;             // One of the next four unused globals
inline constexpr uint32_t kFarForward = 254;                    // Followed by any difference from the last result id
inline constexpr uint32_t kOutOfLineId = 255;  // The difference from the last such id is in the id stream.

inline constexpr uint32_t kTypeSlots = kFirstOtherSlot - kFirstTypeSlot;
inline constexpr uint32_t kOtherSlots = (kFirstFarDistance - kFirstOtherSlot) << 8;
inline constexpr uint32_t kFarDistanceCount = (kFirstNearForward - kFirstFarDistance) << 8;

// The prediction state for ids, which the encoder and the decoder update identically. It is reused between modules.
class IdModel {
public:
    struct Entry {
        uint32_t ordinal = 0;  // 1-based index among the definitions; 0 until it is defined
        uint32_t slot = 0;     // 1-based hash slot of a global. Type slots come first.
        uint32_t type = 0;     // The type of a value; for a type, its first id operand, such as the element type
        bool isUsed = false;
    };

    void reset(uint32_t bound, size_t wordCount) {
        entries_.assign(std::min<size_t>(bound, 4 * wordCount), {});
        defined_.clear();
        for (const uint32_t slot : usedSlots_) idsBySlot_[slot] = 0;
        usedSlots_.clear();
        globals_.clear();
        typeCount_ = firstUnusedGlobal_ = lastResult = lastOutOfLineId = 0;
        isInFunctions = false;
    }

    Entry getEntry(uint32_t id) const { return id < entries_.size() ? entries_[id] : Entry{}; }
    uint32_t getDefinitionCount() const { return static_cast<uint32_t>(defined_.size()); }
    uint32_t getIdAtDistance(uint32_t distance) const {
        return distance < defined_.size() ? defined_[defined_.size() - 1 - distance] : 0;
    }
    uint32_t getIdInSlot(uint32_t slot) const { return idsBySlot_[slot]; }

    // Returns the next unused global after `skipped` others, or 0. The compiler declares most globals in order of first
    // use.
    uint32_t findUnusedGlobal(uint32_t skipped) const {
        for (size_t i = firstUnusedGlobal_; i < std::min<size_t>(globals_.size(), firstUnusedGlobal_ + 16); ++i) {
            if (!entries_[globals_[i]].isUsed && skipped-- == 0) return globals_[i];
        }
        return 0;
    }

    Entry markUsed(uint32_t id) {
        if (id >= entries_.size()) return {};
        if (!std::exchange(entries_[id].isUsed, true)) {
            while (firstUnusedGlobal_ < globals_.size() && entries_[globals_[firstUnusedGlobal_]].isUsed)
                ++firstUnusedGlobal_;
        }
        return entries_[id];
    }

    // Returns the first undefined id after the last result, within a bounded search.
    uint32_t predictResultId() const {
        uint32_t id = lastResult + 1;
        for (int tries = 0; tries < 64 && getEntry(id).ordinal != 0; ++tries) ++id;
        return id;
    }

    void define(uint32_t id, uint32_t type) {
        lastResult = id;
        defined_.push_back(id);
        if (id < entries_.size()) entries_[id] = {getDefinitionCount(), 0, type};
    }

    void addGlobal(uint32_t id, uint32_t opcode, bool isType, uint32_t hash) {
        constexpr uint32_t kOpTypeFunction = 33;
        if (id == 0 || id >= entries_.size()) return;
        if (opcode == kOpTypeFunction || !globals_.empty()) globals_.push_back(id);
        if (usedSlots_.size() >= kOtherSlots / 2) return;
        isType = isType && typeCount_++ < kTypeSlots / 2;
        const uint32_t first = isType ? 0 : kTypeSlots;
        const uint32_t count = isType ? kTypeSlots : kOtherSlots;
        uint32_t slot = first + (hash >> 16) % count;
        while (idsBySlot_[slot] != 0) slot = slot + 1 == first + count ? first : slot + 1;
        idsBySlot_[slot] = id;
        usedSlots_.push_back(slot);
        entries_[id].slot = slot + 1;
    }

    uint32_t lastResult = 0;
    uint32_t lastOutOfLineId = 0;
    bool isInFunctions = false;

private:
    std::vector<Entry> entries_;
    std::vector<uint32_t> defined_;
    std::vector<uint32_t> idsBySlot_ = std::vector<uint32_t>(kTypeSlots + kOtherSlots);
    std::vector<uint32_t> usedSlots_;
    uint32_t typeCount_ = 0;
    std::vector<uint32_t> globals_;  // The globals from the first function type on
    uint32_t firstUnusedGlobal_ = 0;
};

// Encodes or decodes the operands of one instruction. The result type is last, because the other operands predict it.
template <class Coder, class Word>
void codeOperands(Coder& coder, IdModel& ids, uint32_t opcode, Word* first, Word* end) {
    constexpr uint32_t kMultiplier = 0x9E3779B1;
    const char* const form = getOperandForm(opcode);
    const bool hasType = (*form == 'T' || *form == 'E') && first != end;
    const Word* result = nullptr;
    uint32_t firstId = 0;
    uint32_t hash = opcode;
    const char* letter = hasType ? form + 1 : form;
    for (Word* word = hasType ? first + 1 : first; word != end; ++word) {
        uint32_t hashed = 0;
        if (*letter == 'I') {
            coder.id(*word);
            const IdModel::Entry entry = ids.markUsed(*word);
            if (firstId == 0 && (entry.type != 0 || !hasType)) firstId = *word;
            hashed = entry.slot;
        } else if (*letter == 'R') {
            coder.result(*word);
            result = word;
        } else {
            *letter == 'L' ? coder.literal(*word) : coder.word(*word);
            hashed = *word;
        }
        hash = (hash ^ hashed) * kMultiplier + 1;
        if (letter[1] != '\0' && (*letter != 'S' || *word >> 24 == 0)) ++letter;
    }
    if (hasType) {
        const uint32_t type = ids.getEntry(firstId).type;
        coder.type(*first, *form == 'E' ? ids.getEntry(type).type : type);
        hash ^= ids.markUsed(*first).slot;
    }
    if (result == nullptr) return;
    ids.define(*result, hasType ? *first : firstId);
    if (!ids.isInFunctions) ids.addGlobal(*result, opcode, !hasType, hash * kMultiplier);
}

// Encodes or decodes the words after the header. `Word` is const for the encoder. Returns false if an instruction
// overruns the module.
template <class Coder, class Word> bool codeInstructions(Coder& coder, IdModel& ids, Word* word, Word* end) {
    constexpr uint32_t kOpFunction = 54;
    while (word != end) {
        coder.instruction(*word);
        const uint32_t opcode = *word & 0xFFFF;
        const uint32_t wordCount = *word >> 16;
        if (wordCount == 0 || wordCount > static_cast<size_t>(end - word)) return false;
        if (opcode == kOpFunction) ids.isInFunctions = true;
        codeOperands(coder, ids, opcode, word + 1, word + wordCount);
        word += wordCount;
    }
    return true;
}

}  // namespace shadercook::format
