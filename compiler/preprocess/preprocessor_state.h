// The state that the preprocessor's components share, and token ranges.
#pragma once

#include "base/diagnostics.h"
#include "base/limits.h"
#include "preprocess/macro_table.h"
#include "source/source_cache.h"
#include "source/source_map.h"

namespace shadercook::preprocess {

// A range of unread tokens. A file's or macro body's tokens get their location by adding `locOffset` when read.
struct TokenRange {
    const Token* next = nullptr;
    const Token* end = nullptr;
    uint32_t locOffset = 0;

    bool empty() const { return next == end; }
    size_t size() const { return static_cast<size_t>(end - next); }
    Token peek() const {
        Token token = *next;
        token.loc = token.loc + locOffset;
        return token;
    }
    Token consume() {
        const Token token = peek();
        ++next;
        return token;
    }
};

inline TokenRange makeTokenRange(std::span<const Token> tokens, uint32_t locOffset = 0) {
    return {tokens.data(), tokens.data() + tokens.size(), locOffset};
}

// Returns a string literal's contents, with \" and \\ unescaped.
std::string unquoteString(std::string_view literal);
std::string quoteString(std::string_view text);

struct PreprocessorState {
    PreprocessorState(SourceCache::Impl& sourceCache, Diagnostics& diagnostics)
        : sources(sourceCache), names(sourceCache.names), diags(diagnostics) {}

    // Bounds the work of recursive macros and includes, which may produce no output tokens.
    void countSteps(size_t tokens, SourceLoc loc) {
        stepCount += tokens;
        if (stepCount > limits::kMaxPreprocessorSteps) {
            throw LimitExceeded{"tokens included or substituted", limits::kMaxPreprocessorSteps, loc};
        }
    }

    // Reports an error in GLSL, and the warning named `warning` in HLSL.
    template <class... Args>
    Diagnostics& reportErrorOrWarning(std::string_view warning, SourceRange range, fmt::format_string<Args...> text,
                                      Args&&... args) {
        if (dialect.isGlsl()) return diags.error(range, text, std::forward<Args>(args)...);
        return diags.warning(warning, range, text, std::forward<Args>(args)...);
    }

    std::string_view getSpelling(const Token& token) const { return getTokenSpelling(token, names); }
    // Separates tokens by one space where the source had white space.
    std::string getSpelling(TokenRange tokens) const {
        std::string text;
        while (!tokens.empty()) {
            const Token token = tokens.consume();
            if (!text.empty() && (token.flags & kLeadingSpace) != 0) text += ' ';
            text += getSpelling(token);
        }
        return text;
    }

    SourceCache::Impl& sources;
    NameTable& names;
    Diagnostics& diags;
    Dialect dialect;
    MacroTable macros{names, dialect};
    SourceMap sourceMap{names};
    Buffer<Token> output;
    size_t stepCount = 0;
    uint32_t errorDirectiveCount = 0;
    std::optional<uint32_t> sourceNumber;  // GLSL's source string number, from the current file's last #line
};

}  // namespace shadercook::preprocess
