#include "harness/patterns.h"

#include <algorithm>
#include <cctype>

namespace shadercook::test {

namespace {

// Returns 0 for an offset past the end.
unsigned char getCharacter(std::string_view text, size_t offset) { return offset < text.size() ? text[offset] : '\0'; }
bool isSpace(std::string_view text, size_t offset) { return std::isspace(getCharacter(text, offset)) != 0; }
bool isDigit(std::string_view text, size_t offset) { return std::isdigit(getCharacter(text, offset)) != 0; }
bool isIdentifierCharacter(std::string_view text, size_t offset) {
    return std::isalnum(getCharacter(text, offset)) != 0 || getCharacter(text, offset) == '_';
}

std::optional<size_t> matchAt(std::string_view text, size_t offset, std::string_view pattern) {
    for (size_t next = 0; next < pattern.size(); ++next) {
        if (isSpace(pattern, next)) {
            if (!isSpace(text, offset)) return std::nullopt;
            while (isSpace(text, offset)) ++offset;
            while (isSpace(pattern, next + 1)) ++next;
            continue;
        }
        if (getCharacter(text, offset++) != getCharacter(pattern, next)) return std::nullopt;
        if (pattern[next] == '%' && !isIdentifierCharacter(pattern, next + 1)) {
            while (isIdentifierCharacter(text, offset)) ++offset;
        }
    }
    if (isDigit(pattern, pattern.size() - 1) && isDigit(text, offset)) return std::nullopt;
    return offset;
}

}  // namespace

std::optional<size_t> findPattern(std::string_view text, std::string_view pattern, size_t from) {
    for (size_t offset = from; offset <= text.size(); ++offset) {
        if (const auto end = matchAt(text, offset, pattern)) return end;
    }
    return std::nullopt;
}

std::string normalizePreprocessed(std::string_view text) {
    std::string normalized;
    for (size_t offset = 0; offset < text.size(); ++offset) {
        if (text.substr(offset).starts_with("#line ") && (offset == 0 || text[offset - 1] == '\n')) {
            offset = std::min(text.find('\n', offset), text.size());
        } else if (!isSpace(text, offset)) {
            if (isSpace(text, offset - 1) && isIdentifierCharacter(text, offset) &&
                isIdentifierCharacter(normalized, normalized.size() - 1))
                normalized += ' ';
            normalized += text[offset];
        }
    }
    return normalized;
}

}  // namespace shadercook::test
