// Builds C++ source text by concatenation. A header consists of short fragments, for which format strings are too slow.
#pragma once

#include <charconv>
#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

namespace shadercook::header {

class IntegerText {
public:
    template <std::integral Number>
    explicit IntegerText(Number number, int base = 10)
        : size_(static_cast<size_t>(std::to_chars(text_, text_ + sizeof text_, number, base).ptr - text_)) {}

    operator std::string_view() const { return {text_, size_}; }

private:
    char text_[24];
    size_t size_;
};

inline IntegerText formatHex(uint64_t number) { return IntegerText(number, 16); }

inline std::string_view toText(std::string_view text) { return text; }
template <std::integral Number> IntegerText toText(Number number) { return IntegerText(number); }

// Grows `out` once. It is not inline, because GCC 16 then reports a false -Wrestrict at -O3.
void appendViews(std::string& out, std::initializer_list<std::string_view> views);

// Each fragment is a string or an integer, and must not point into `out`.
template <class... Fragments> void append(std::string& out, const Fragments&... fragments) {
    appendViews(out, {std::string_view(toText(fragments))...});
}

template <class... Fragments> std::string concatenate(const Fragments&... fragments) {
    std::string out;
    append(out, fragments...);
    return out;
}

// Opens an include guard named by `hash`. The caller writes the #endif.
inline std::string formatIncludeGuard(uint64_t hash) {
    return concatenate("#ifndef SHADERCOOK_", formatHex(hash), "\n#define SHADERCOOK_", formatHex(hash), "\n");
}

// Escapes any bytes, trigraphs included.
inline std::string formatStringLiteral(std::string_view text) {
    std::string literal = "\"";
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        if (byte >= ' ' && byte <= '~' && c != '"' && c != '\\' && c != '?') {
            literal += c;
        } else {
            append(literal, "\\", byte >> 6, byte >> 3 & 7, byte & 7);
        }
    }
    return literal += '"';
}

}  // namespace shadercook::header
