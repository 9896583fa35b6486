// The reversible transform that a shipped archive applies to its index before zstd. It separates numbers from text, and
// delta-encodes each increasing field against the same field of the previous record.
#pragma once

#include <algorithm>
#include <initializer_list>

#include "shadercook/archive_format.h"

namespace shadercook::format {

// Zigzag encoding: maps a signed difference of small magnitude to a small unsigned number.
constexpr uint32_t encodeZigzag(uint32_t difference) { return difference << 1 ^ (0 - (difference >> 31)); }
constexpr uint32_t decodeZigzag(uint32_t code) { return code >> 1 ^ (0 - (code & 1)); }

// Converts an interface's string offsets to ordinals and back. Ordinals do not depend on string lengths, so they
// compress better.
class StringOrdinals {
public:
    // The interface's words must be writable.
    void encode(const reflection::Interface& declared) {
        convert(declared, [&](uint32_t offset) {
            const auto start = std::lower_bound(starts_.begin(), starts_.end(), offset);
            return start != starts_.end() && *start == offset ? static_cast<uint32_t>(start - starts_.begin())
                                                              : getStringCount() + offset;
        });
    }
    void decode(const reflection::Interface& declared) {
        convert(declared, [&](uint32_t position) {
            return position < getStringCount() ? starts_[position] : position - getStringCount();
        });
    }

private:
    uint32_t getStringCount() const { return static_cast<uint32_t>(starts_.size()); }

    template <class Convert> void convert(const reflection::Interface& declared, Convert converted) {
        starts_.assign(1, 0);
        for (uint32_t offset = 0; offset < declared.textWords().size() * sizeof(uint32_t); ++offset) {
            if (declared.text({})[offset] == '\0') starts_.push_back(offset + 1);
        }
        const auto change = [&](const Text& text) {
            auto& word = reinterpret_cast<uint32_t&>(const_cast<Text&>(text));
            word = converted(word);
        };
        for (const reflection::Variable& variable : declared.variables) {
            change(variable.name);
            change(variable.semantic);
        }
        for (const reflection::Type& type : declared.types) change(type.name);
        for (const reflection::Member& member : declared.members) change(member.name);
    }

    std::vector<uint32_t> starts_;
};

// Traverses the index in storage order, for the encoder and the decoder. `Coder` encodes or decodes the next words with
// numbers(recordCount, wordsPerRecord, deltaFieldMask) or text(wordCount), which return their address, or null if too
// few remain. Its finishInterface() is called after each complete interface.
template <class Coder> class IndexTraversal {
public:
    explicit IndexTraversal(Coder& coder) : coder_(coder) {}

    // Returns false if the counts exceed the available words.
    bool run() {
        const auto* summary = codeRecords<Index::Summary>(1);
        if (!isComplete_) return false;
        const Index::Summary counts = *summary;
        codeRecords<Shader>(counts.shaders, {0, 4, 6});
        codeRecords<Option>(counts.options, {0, 1});
        codeRecords<Value>(counts.values, {1});
        codeRecords<Pipeline>(counts.pipelines, {0, 1});
        codeRecords<PipelineStage>(counts.stages);
        codeRecords<Variant>(counts.variants, {0, 1});
        codeRecords<StoredModule>(counts.modules);
        const Range* interfaces = codeRecords<Range>(counts.interfaces, {0});
        uint32_t usedBitWords = counts.dataWords;
        for (uint32_t i = 0; isComplete_ && i < counts.interfaces; ++i) {
            codeInterface();
            usedBitWords -= interfaces[i].count;
        }
        codeRecords<uint32_t>(usedBitWords);
        codeText(uint64_t{counts.textWords} + counts.dictionaryWords);
        return isComplete_;
    }

private:
    void codeInterface() {
        const auto* start = codeRecords<reflection::Interface::Counts>(1);
        if (!isComplete_) return;
        const reflection::Interface::Counts counts = *start;
        codeRecords<reflection::EntryPoint>(counts.entryPoints);
        codeRecords<reflection::Variable>(counts.variables, {1, 3, 6});
        codeRecords<reflection::Type>(counts.types);
        codeRecords<reflection::Member>(counts.members, {0, 2});
        codeText(counts.textWords);
        if (isComplete_) coder_.finishInterface(reflection::Interface(&start->entryPoints));
    }

    // `deltaFields` are word indices within the record.
    template <class T> const T* codeRecords(uint32_t count, std::initializer_list<int> deltaFields = {}) {
        uint32_t bits = 0;
        for (const int field : deltaFields) bits |= 1U << field;
        const uint32_t* words = isComplete_ ? coder_.numbers(count, sizeof(T[1]) / 4, bits) : nullptr;
        isComplete_ = words != nullptr;
        return reinterpret_cast<const T*>(words);
    }

    void codeText(uint64_t words) { isComplete_ = isComplete_ && coder_.text(words) != nullptr; }

    Coder& coder_;
    bool isComplete_ = true;
};

}  // namespace shadercook::format
