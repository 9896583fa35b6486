#include "cook/archive/encoders.h"

#include <utility>

#include "cook/runtime/src/index_coding.h"

namespace shadercook::packing {

namespace {

using namespace format;

// Unsigned LEB128.
void appendVarint(std::string& bytes, uint32_t value) {
    for (; value >= 0x80; value >>= 7) bytes += static_cast<char>(value | 0x80);
    bytes += static_cast<char>(value);
}

class ModuleEncoder {
public:
    explicit ModuleEncoder(IdModel& ids) : ids_(ids) {}

    void instruction(uint32_t first) {
        const std::pair key(first & 0xFFFF, first >> 16);
        const auto asPair = [](CommonInstruction common) {
            return std::pair<uint32_t, uint32_t>(common.opcode, common.wordCount);
        };
        const auto* common = std::ranges::lower_bound(kCommon, key, {}, asPair);
        opcodeOffset_ = code.size();
        if (common != std::end(kCommon) && asPair(*common) == key)
            return appendByte(2 * static_cast<uint32_t>(common - kCommon));
        appendByte(2 * kUncommon);
        literal(key.first);
        literal(key.second);
    }

    void type(uint32_t type, uint32_t expected) {
        if (type == expected) return;
        code[opcodeOffset_] |= 1;
        id(type);
    }

    void result(uint32_t id) { appendVarint(idNumbers, encodeZigzag(id - ids_.predictResultId())); }
    void literal(uint32_t value) { appendVarint(code, value); }

    void word(uint32_t value) {
        for (uint32_t shift = 0; shift < 32; shift += 8) appendByte(value >> shift);
    }

    void id(uint32_t id) {
        const IdModel::Entry entry = ids_.getEntry(id);
        const uint32_t age = entry.ordinal == 0 ? UINT32_MAX : ids_.getDefinitionCount() - entry.ordinal;
        const uint32_t distance = encodeZigzag(id - ids_.lastResult);
        // The first use of a global has a shorter code than its hash slot.
        for (uint32_t skipped = 0; ids_.isInFunctions && id != 0 && skipped < kFarForward - kFirstUnusedGlobal;
             ++skipped) {
            if (ids_.findUnusedGlobal(skipped) == id) return appendByte(kFirstUnusedGlobal + skipped);
        }
        if (!ids_.isInFunctions && !entry.isUsed && age < 4) return appendByte(age);
        if (entry.slot > kTypeSlots) return appendTwoByteCode(kFirstOtherSlot, entry.slot - 1 - kTypeSlots);
        if (entry.slot != 0) return appendByte(kFirstTypeSlot + entry.slot - 1);
        if (age < kNearDistanceCount) return appendByte(age);
        if (age - kNearDistanceCount < kFarDistanceCount)
            return appendTwoByteCode(kFirstFarDistance, age - kNearDistanceCount);
        if (!ids_.isInFunctions) {
            appendByte(kOutOfLineId);
            appendVarint(idNumbers, encodeZigzag(id - std::exchange(ids_.lastOutOfLineId, id)));
        } else if (distance < kFirstUnusedGlobal - kFirstNearForward) {
            appendByte(kFirstNearForward + distance);
        } else {
            appendByte(kFarForward);
            literal(distance);
        }
    }

    std::string code;
    std::string idNumbers;

private:
    void appendByte(uint32_t value) { code += static_cast<char>(value); }
    void appendTwoByteCode(uint32_t firstCode, uint32_t value) {
        appendByte(firstCode + (value >> 8));
        appendByte(value);
    }

    IdModel& ids_;
    size_t opcodeOffset_ = 0;
};

struct IndexEncoder {
    const uint32_t* numbers(uint64_t records, size_t width, uint32_t deltaFieldMask) {
        for (size_t i = 0; i < records * width; ++i) {
            const bool isDeltaCoded = (deltaFieldMask >> i % width & 1) != 0;
            appendVarint(parts.numbers,
                         isDeltaCoded ? encodeZigzag(next[i] - (i < width ? 0 : next[i - width])) : next[i]);
        }
        return std::exchange(next, next + records * width);
    }

    const uint32_t* text(uint64_t words) {
        parts.text.append(reinterpret_cast<const char*>(next), words * sizeof(uint32_t));
        return std::exchange(next, next + words);
    }

    void finishInterface(const reflection::Interface&) {}

    const uint32_t* next;
    EncodedIndex parts{};
};

}  // namespace

EncodedIndex encodeIndex(std::vector<uint32_t> words) {
    const Index index(words.data());
    for (const Shader& shader : index.shaders) const_cast<Shader&>(shader).id = {};
    StringOrdinals positions;
    for (const Range range : index.interfaces) positions.encode(reflection::Interface(&index.data[range.first]));
    IndexEncoder encoder{words.data()};
    IndexTraversal(encoder).run();
    std::string sizes;
    appendVarint(sizes, static_cast<uint32_t>(words.size()));
    appendVarint(sizes, static_cast<uint32_t>(encoder.parts.numbers.size()));
    encoder.parts.numbers.insert(0, sizes);
    return std::move(encoder.parts);
}

bool encodeModule(std::span<const uint32_t> words, IdModel& ids, std::string& bytes) {
    if (words.size() < kHeaderWords) return false;
    ModuleEncoder encoder(ids);
    ids.reset(words[kBoundWord], words.size());
    if (!codeInstructions(encoder, ids, words.data() + kHeaderWords, words.data() + words.size())) return false;

    encoder.idNumbers.erase(encoder.idNumbers.find_last_not_of('\0') + 1);
    bytes.clear();
    for (const uint32_t word : words.first(kHeaderWords)) appendVarint(bytes, word);
    appendVarint(bytes, static_cast<uint32_t>(words.size()));
    appendVarint(bytes, static_cast<uint32_t>(encoder.idNumbers.size()));
    bytes += encoder.idNumbers;
    bytes += encoder.code;
    return true;
}

}  // namespace shadercook::packing
