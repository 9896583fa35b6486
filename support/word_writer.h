// Serializes record arrays and string tables into 32-bit words, for reflection::WordReader to read.
#pragma once

#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "shadercook/reflection.h"

namespace shadercook {

template <class Records> void appendRecords(std::vector<uint32_t>& words, const Records& records) {
    using Record = std::remove_cvref_t<decltype(*std::data(records))>;
    static_assert(std::has_unique_object_representations_v<Record> && sizeof(Record) % sizeof(uint32_t) == 0);
    if (std::empty(records)) return;
    const size_t offset = words.size();
    words.resize(offset + std::size(records) * (sizeof(Record) / sizeof(uint32_t)));
    std::memcpy(&words[offset], std::data(records), std::size(records) * sizeof(Record));
}

template <class Record> void appendRecord(std::vector<uint32_t>& words, const Record& record) {
    appendRecords(words, Span<Record>(&record, 1));
}

template <class Records> uint32_t getCount(const Records& records) { return static_cast<uint32_t>(std::size(records)); }

class StringTableWriter {
public:
    void clear() { text_.resize(1); }

    reflection::Text addString(std::string_view text) {
        if (text.empty()) return {};
        const auto offset = static_cast<reflection::Text>(text_.size());
        text_ += text;
        text_ += '\0';
        return offset;
    }

    uint32_t getWordCount() const { return (getCount(text_) + 3) / 4; }

    void appendTo(std::vector<uint32_t>& words) const {
        const size_t offset = words.size();
        words.resize(offset + getWordCount());
        std::memcpy(&words[offset], text_.data(), text_.size());
    }

private:
    std::string text_ = std::string(1, '\0');
};

}  // namespace shadercook
