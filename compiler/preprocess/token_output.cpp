#include "preprocess/token_output.h"

#include "support/hash.h"
#include "support/paths.h"

namespace shadercook::preprocess {

namespace {

constexpr uint32_t kMaxBlankLines = 8;

bool isIdentifierOrNumber(TokenKind kind) { return kind == TokenKind::Identifier || kind == TokenKind::Number; }

bool isOperator(TokenKind kind) {
    return kind >= TokenKind::Dot && kind <= TokenKind::HashHash && kind != TokenKind::Comma &&
           kind != TokenKind::Semicolon;
}

bool needsSpace(const Token& previous, const Token& token) {
    const bool wereAdjacent = token.loc == previous.loc + 1;
    if ((token.flags & kLeadingSpace) != 0)
        return wereAdjacent || (previous.kind != TokenKind::LeftParen && previous.kind != TokenKind::LeftBracket);
    if (wereAdjacent && !SourceMap::isFromMacro(token.loc)) return false;
    if (previous.kind == TokenKind::Number && token.kind == TokenKind::Dot) return true;
    if (previous.kind == TokenKind::Dot && token.kind == TokenKind::Number) return true;
    return (isIdentifierOrNumber(previous.kind) && isIdentifierOrNumber(token.kind)) ||
           (isOperator(previous.kind) && isOperator(token.kind));
}

class TokenPrinter {
public:
    explicit TokenPrinter(const PreprocessorState& state) : state_(state), printsFileNames_(!state.dialect.isGlsl()) {}

    std::string write() && {
        const Token* previous = nullptr;
        for (const Token& token : state_.output) {
            if (token.kind == TokenKind::End || token.kind == TokenKind::DirectiveEnd) {
                endLine();
                inDirective_ = false;
                continue;
            }
            if (token.kind >= TokenKind::Version) endLine();
            if (!inDirective_) moveTo(token);
            if (!atLineStart_ && (previous->kind >= TokenKind::Version || needsSpace(*previous, token))) text_ += ' ';
            text_ += state_.getSpelling(token);
            atLineStart_ = false;
            inDirective_ |= token.kind >= TokenKind::Version;
            previous = &token;
        }
        return std::move(text_);
    }

private:
    void endLine() {
        if (std::exchange(atLineStart_, true)) return;
        text_ += '\n';
        ++line_;
    }

    void moveTo(const Token& token) {
        const PresumedLoc location = state_.sourceMap.getPresumedLoc(token.loc);
        // The tokens of a multi-line macro invocation are not in line order.
        if (!atLineStart_ && location.file == file_ && location.line <= line_ &&
            line_ - location.line <= kMaxBlankLines)
            return;
        endLine();
        const bool isNear = location.line >= line_ && location.line - line_ <= kMaxBlankLines;
        if (token.kind == TokenKind::Version) {
            text_.append(location.line - std::min(line_, location.line), '\n');
        } else if (location.file == file_ && isNear) {
            text_.append(location.line - line_, '\n');
        } else {
            appendText(text_, "#line {}",
                       location.line - (state_.dialect.lineDirectiveNumbersOwnLine() && location.line != 0 ? 1 : 0));
            if (printsFileNames_ && location.file != file_)
                appendText(text_, " {}", quoteString(state_.sourceMap.getFilePath(location.file)));
            text_ += '\n';
        }
        file_ = location.file;
        line_ = location.line;
        if (token.kind < TokenKind::Version) text_.append(std::min(location.column - 1, kMaxIndent), ' ');
    }

    static constexpr uint32_t kMaxIndent = 80;

    const PreprocessorState& state_;
    bool printsFileNames_;  // In GLSL, a file name in #line requires an extension.
    std::string text_;
    uint32_t file_ = printsFileNames_ ? SourceMap::kNoFile : 0;
    uint32_t line_ = 1;
    bool atLineStart_ = true;
    bool inDirective_ = false;
};

uint64_t hashText(std::string_view text) { return hash64(text.data(), text.size()); }

}  // namespace

std::string printTokens(const PreprocessorState& state) { return TokenPrinter(state).write(); }

Hash128 hashTokens(const PreprocessorState& state, bool includeLocations, Buffer<uint64_t>& words) {
    const Options& options = *state.dialect.options;
    const SourceMap& map = state.sourceMap;
    words.clear();
    for (const Token& token : state.output) {
        words.push(token.name != Name::None ? state.names.getHash(token.name) : static_cast<uint64_t>(token.kind));
    }
    if (includeLocations || options.debugInfo >= DebugInfo::Lines) {
        for (const Token& token : state.output) {
            if (token.kind == TokenKind::End) continue;
            const PresumedLoc location = map.getPresumedLoc(token.loc);
            words.push((uint64_t{location.line} << 32 | location.column) ^ (location.file * 0x9E3779B97F4A7C15ULL));
        }
        for (uint32_t file = 0; file < map.getFileCount(); ++file) {
            words.push(hashText(getRecordedPath(map.getFilePath(file), options.baseDir)));
            if (options.debugInfo >= DebugInfo::Sources) words.push(hashText(map.getFileText(file)));
        }
    }
    return hash128(words.data(), words.size() * sizeof(uint64_t));
}

}  // namespace shadercook::preprocess
