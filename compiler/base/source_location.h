// Compact source locations and ranges.
#pragma once

#include <cstdint>

namespace shadercook {

// Identifies a token in a file or a macro expansion. Only the SourceMap can decode it.
enum class SourceLoc : uint32_t { None = 0 };

// From the start of one token to the end of another.
struct SourceRange {
    SourceLoc first = SourceLoc::None;
    SourceLoc last = SourceLoc::None;

    constexpr SourceRange() = default;
    constexpr SourceRange(SourceLoc token) : first(token), last(token) {}
    constexpr SourceRange(SourceLoc firstToken, SourceLoc lastToken) : first(firstToken), last(lastToken) {}
};

constexpr SourceRange joinRanges(SourceRange from, SourceRange to) { return {from.first, to.last}; }

}  // namespace shadercook
