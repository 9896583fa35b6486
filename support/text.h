// String formatting and typo correction. Only text.cpp compiles fmt's implementation, which shortens builds and needs
// no shared library.
#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>

namespace shadercook {

void appendFormatted(std::string& out, fmt::string_view pattern, fmt::format_args args);

template <class... Args> void appendText(std::string& out, fmt::format_string<Args...> pattern, Args&&... args) {
    appendFormatted(out, pattern, fmt::make_format_args(args...));
}

template <class... Args> std::string formatText(fmt::format_string<Args...> pattern, Args&&... args) {
    std::string out;
    appendFormatted(out, pattern, fmt::make_format_args(args...));
    return out;
}

// Removes `prefix` and returns true if `text` starts with it.
constexpr bool consumePrefix(std::string_view& text, std::string_view prefix) {
    if (!text.starts_with(prefix)) return false;
    text.remove_prefix(prefix.size());
    return true;
}

// Selects the candidate with the smallest edit distance to a misspelled name.
class TypoCorrector {
public:
    explicit TypoCorrector(std::string_view typo);
    void addCandidate(std::string_view candidate);
    // Empty if no candidate is close enough. Ties are broken alphabetically, so the order of calls does not matter.
    std::string_view getBestMatch() const { return bestMatch_; }

private:
    std::string_view typo_;
    std::string bestMatch_;
    size_t bestDistance_;
};

// Returns "; did you mean 'x'?", or an empty string.
std::string formatSuggestion(const TypoCorrector& corrector);

}  // namespace shadercook
