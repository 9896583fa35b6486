// Locale-independent character classification and comparison of ASCII text.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

namespace shadercook {

constexpr size_t kAsciiCount = 128;

constexpr bool isAscii(char c) { return static_cast<unsigned char>(c) < kAsciiCount; }
constexpr bool isDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool isLetter(char c) { return (c | ' ') >= 'a' && (c | ' ') <= 'z'; }
constexpr bool isIdentifierCharacter(char c) { return isLetter(c) || isDigit(c) || c == '_'; }
constexpr char toLower(char c) { return isLetter(c) ? static_cast<char>(c | ' ') : c; }
constexpr char toUpper(char c) { return isLetter(c) ? static_cast<char>(c & ~' ') : c; }

// The length of the longest prefix of identifier characters.
constexpr size_t getIdentifierLength(std::string_view text) {
    return static_cast<size_t>(std::ranges::find_if_not(text, isIdentifierCharacter) - text.begin());
}

constexpr bool isIdentifier(std::string_view text) {
    return !text.empty() && !isDigit(text[0]) && getIdentifierLength(text) == text.size();
}

constexpr bool equalsIgnoreCase(std::string_view a, std::string_view b) {
    return std::ranges::equal(a, b, {}, toUpper, toUpper);
}

// Case-insensitive, as Windows file names are.
constexpr bool hasExtension(std::string_view path, std::string_view extension) {
    return path.size() >= extension.size() && equalsIgnoreCase(path.substr(path.size() - extension.size()), extension);
}

// `line` is 1-based, and lines end in LF. Returns an empty view past the end.
constexpr std::string_view getLineText(std::string_view text, uint32_t line) {
    for (; line > 1 && !text.empty(); --line) text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
    return text.substr(0, text.find('\n'));
}

}  // namespace shadercook
