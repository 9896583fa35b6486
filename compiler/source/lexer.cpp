// The lexer. Line continuations are spliced first, so that no scanning loop has to handle them.
#include <algorithm>
#include <array>
#include <cstring>

#include "base/limits.h"
#include "source/source_file.h"
#include "support/ascii.h"
#include "support/encoding.h"

namespace shadercook {

namespace {

// Indexed by TokenKind. The rows are arrays, not pointers, so that the table needs no relocations at start-up.
// clang-format off
constexpr char kSpellings[][24] = {
    "the end of the file", "an identifier", "a number", "a string", "a character",
    "(", ")", "[", "]", "{", "}",
    ".", ",", ":", "::", ";", "?", "...", "~", "!", "++", "--",
    "+", "-", "*", "/", "%", "<<", ">>", "&", "|", "^",
    "+=", "-=", "*=", "/=", "%=", "<<=", ">>=", "&=", "|=", "^=",
    "=",
    "<", ">", "<=", ">=", "==", "!=", "&&", "||", "^^",
    "#", "##",
    "a stray character", "#version", "#extension", "#pragma", "the end of the line",
};
// clang-format on
static_assert(std::size(kSpellings) == static_cast<size_t>(TokenKind::DirectiveEnd) + 1);

// The punctuator DFA: maps a punctuator (End at the start) and the next character to a longer one, or to End.
constexpr auto kPunctuatorTransitions = [] {
    std::array<std::array<TokenKind, kAsciiCount>, static_cast<size_t>(TokenKind::Unknown)> table{};
    for (size_t length = 1; length <= 3; ++length) {
        for (auto kind = static_cast<size_t>(TokenKind::LeftParen); kind < table.size(); ++kind) {
            const std::string_view text = kSpellings[kind];
            if (text.size() != length || text == "...") continue;
            size_t prefix = 0;
            for (const char c : text.substr(0, length - 1)) prefix = static_cast<size_t>(table[prefix][c]);
            table[prefix][text.back()] = static_cast<TokenKind>(kind);
        }
    }
    return table;
}();

enum class CharClass : uint8_t { Letter, Digit, Whitespace, Newline, Punctuation, Slash, Dot, Hash, Quote, Other };

constexpr auto kCharClasses = [] {
    std::array<CharClass, 256> table{};
    table.fill(CharClass::Other);
    for (size_t c = 0; c < kAsciiCount; ++c) {
        if (kPunctuatorTransitions[0][c] != TokenKind::End) table[c] = CharClass::Punctuation;
        if ((c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_') table[c] = CharClass::Letter;
        if (c >= '0' && c <= '9') table[c] = CharClass::Digit;
    }
    for (const char c : {' ', '\t', '\v', '\f', '\x1A'}) table[c] = CharClass::Whitespace;
    table['\n'] = CharClass::Newline;
    table['/'] = CharClass::Slash;
    table['.'] = CharClass::Dot;
    table['#'] = CharClass::Hash;
    table['"'] = table['\''] = CharClass::Quote;
    return table;
}();

CharClass classifyCharacter(char c) { return kCharClasses[static_cast<unsigned char>(c)]; }
bool isIdentifierBody(char c) { return classifyCharacter(c) <= CharClass::Digit; }

const char* skipCharacters(const char* position, CharClass expected) {
    while (classifyCharacter(*position) == expected) ++position;
    return position;
}

// Unlike C's, a number here ends before a swizzle (1.xx, 1.0f.xx) and before the sign in 0xE+1.
const char* findNumberEnd(const char* position) {
    const bool isHex = position[0] == '0' && toLower(position[1]) == 'x';
    if (isHex) {
        for (position += 2; classifyCharacter(*position) == CharClass::Digit ||
                            (toLower(*position) >= 'a' && toLower(*position) <= 'f');)
            ++position;
    } else {
        position = skipCharacters(position, CharClass::Digit);
    }
    if (position[0] == '.' && position[1] != 'x' && position[1] != 'r') {
        ++position;
        if (std::strncmp(position, "#INF", 4) == 0) ++position;
    }
    const char exponent = isHex ? 'p' : 'e';
    for (; isIdentifierBody(*position); ++position) {
        if (toLower(position[0]) == exponent && (position[1] == '+' || position[1] == '-')) ++position;
    }
    return position;
}

class Lexer {
public:
    Lexer(SourceFile& file, NameTable& names) : file_(file), names_(names) {}

    void run() {
        const std::string& text = spliceLines();
        begin_ = lineStart_ = text.data();
        end_ = begin_ + text.size();
        // The null terminator is a sentinel for every scanning loop.
        for (const char* position = begin_; position != end_;) position = lexNext(position);
        endLine(end_);
        addToken(TokenKind::End, end_);
        const auto last = static_cast<uint32_t>(file_.tokens.size() - 1);
        file_.directives.push_back({DirectiveKind::EndOfFile, last, last});
    }

private:
    const std::string& spliceLines() {
        const std::string& text = file_.text;
        // GLSL ES 1.00 has no line continuation.
        size_t position = text.starts_with("#version 100") ? std::string::npos : text.find("\\\n");
        if (position == std::string::npos) return text;
        splicedText_.reserve(text.size());
        size_t from = 0;
        for (; position != std::string::npos; position = text.find("\\\n", from)) {
            splicedText_.append(text, from, position - from);
            spliceOffsets_.push_back(splicedText_.size());
            from = position + 2;
        }
        spliceOffsets_.push_back(SIZE_MAX);
        nextSpliceOffset_ = spliceOffsets_[0];
        return splicedText_.append(text, from);
    }

    // Consumes one token, comment or run of white space.
    const char* lexNext(const char* position) {
        if (*position == ' ') {
            flags_ = kLeadingSpace;
            ++position;
        }
        switch (classifyCharacter(*position)) {
        case CharClass::Letter: return lexIdentifier(position);
        case CharClass::Punctuation: return lexPunctuator(position);
        case CharClass::Digit: return addSpelledToken(TokenKind::Number, position, findNumberEnd(position));
        case CharClass::Whitespace: flags_ = kLeadingSpace; return skipCharacters(position, CharClass::Whitespace);
        case CharClass::Newline:
            endLine(position);
            return skipCharacters(consumeNewline(position), CharClass::Whitespace);
        case CharClass::Slash:
            if (position[1] == '/') return findCharacter('\n', position, end_);
            return position[1] == '*' ? skipBlockComment(position) : lexPunctuator(position);
        case CharClass::Dot: return lexDot(position);
        case CharClass::Hash: return lexHash(position);
        case CharClass::Quote: return lexQuotedLiteral(position);
        case CharClass::Other: break;
        }
        return position == end_ ? position : lexOtherCharacter(position);
    }

    const char* lexIdentifier(const char* first) {
        const char* position = first + 1;
        while (isIdentifierBody(*position)) ++position;
        if ((first[0] == '_' && first[1] == '_') || (first[0] == 'G' && first[1] == 'L' && first[2] == '_')) {
            flags_ |= kReservedName;
        }
        return addSpelledToken(TokenKind::Identifier, first, position);
    }

    const char* lexPunctuator(const char* first) {
        TokenKind kind = TokenKind::End;
        const char* position = first;
        for (; isAscii(*position); ++position) {
            const TokenKind longer = kPunctuatorTransitions[static_cast<size_t>(kind)][static_cast<size_t>(*position)];
            if (longer == TokenKind::End) break;
            kind = longer;
        }
        addToken(kind, first);
        return position;
    }

    const char* lexDot(const char* position) {
        if (classifyCharacter(position[1]) == CharClass::Digit)
            return addSpelledToken(TokenKind::Number, position, findNumberEnd(position));
        if (position[1] != '.' || position[2] != '.') return lexPunctuator(position);
        addToken(TokenKind::Ellipsis, position);
        return position + 3;
    }

    const char* lexHash(const char* position) {
        if (tokenCount_ == firstTokenOfLine_ && position[1] != '#') {
            file_.directives.push_back({DirectiveKind::Null, tokenCount_});
            inDirective_ = true;
        }
        flags_ |= kReservedName;
        return lexPunctuator(position);
    }

    const char* lexQuotedLiteral(const char* first) {
        // If a quote is unterminated, so is every later one on its line; rescanning for each would be quadratic.
        const char*& unterminatedUntil = unterminatedUntil_[*first == '"'];
        if (unterminatedUntil == nullptr || first >= unterminatedUntil) {
            const char* position = first + 1;
            for (; position != end_ && *position != '\n'; ++position) {
                if (*position == *first)
                    return addSpelledToken(*position == '"' ? TokenKind::String : TokenKind::Character, first,
                                           position + 1);
                if (position[0] == '\\' && (position[1] == '\\' || position[1] == *first)) ++position;
            }
            unterminatedUntil = position;
        }
        return addSpelledToken(TokenKind::Unknown, first, first + 1);
    }

    const char* skipBlockComment(const char* first) {
        const char* last = first + 2;
        do {
            last = last == end_ ? end_ : findCharacter('/', last + 1, end_);
        } while (last != end_ && last[-1] != '*');
        if (last == end_) {
            file_.errors.push_back({"unterminated comment: expected '*/'", tokenCount_});
            end_ = first;
            return end_;
        }
        for (const char* position = findCharacter('\n', first, last); position != last;)
            position = findCharacter('\n', consumeNewline(position), last);
        flags_ = kLeadingSpace;
        return last + 1;
    }

    const char* lexOtherCharacter(const char* first) {
        const char* position = first + 1;
        if (*first == '\\') {
            // Accept trailing white space after a line continuation's backslash.
            if (const char* next = skipCharacters(position, CharClass::Whitespace); *next == '\n')
                return consumeNewline(next);
        } else if (std::string_view(first, end_).starts_with(kByteOrderMark)) {
            return first + kByteOrderMark.size();
        } else if (!isAscii(*first)) {
            while (!isAscii(*position)) ++position;
        }
        return addSpelledToken(TokenKind::Unknown, first, position);
    }

    static const char* findCharacter(char expected, const char* from, const char* end) {
        const void* found = std::memchr(from, expected, static_cast<size_t>(end - from));
        return found != nullptr ? static_cast<const char*>(found) : end;
    }

    const char* consumeNewline(const char* position) {
        ++line_;
        flags_ = kLeadingSpace;
        return lineStart_ = position + 1;
    }

    void endLine(const char* position) {
        firstTokenOfLine_ = tokenCount_;
        if (!inDirective_) return;
        inDirective_ = false;
        countSplicesBefore(position);
        file_.directives.back().end = tokenCount_;
        file_.directives.back().lastLine = line_;
    }

    void countSplicesBefore(const char* position) {
        while (static_cast<size_t>(position - begin_) >= nextSpliceOffset_) [[unlikely]] {
            ++line_;
            lineStart_ = std::max(lineStart_, begin_ + nextSpliceOffset_);
            nextSpliceOffset_ = spliceOffsets_[++spliceCount_];
        }
    }

    const char* addSpelledToken(TokenKind kind, const char* first, const char* end) {
        addToken(kind, first, names_.intern({first, end}));
        return end;
    }

    void addToken(TokenKind kind, const char* position, Name name = Name::None) {
        if (tokenCount_ == limits::kMaxTokens) throw LimitExceeded{"tokens in one file", limits::kMaxTokens};
        countSplicesBefore(position);
        file_.tokens.push({kind, flags_, name, static_cast<SourceLoc>(tokenCount_++)});
        file_.positions.push({line_, static_cast<uint32_t>(position - lineStart_ + 1)});
        flags_ = 0;
    }

    SourceFile& file_;
    NameTable& names_;
    const char* begin_ = nullptr;
    const char* end_ = nullptr;
    const char* lineStart_ = nullptr;
    const char* unterminatedUntil_[2] = {};
    uint32_t line_ = 1;
    uint32_t tokenCount_ = 0;
    uint32_t firstTokenOfLine_ = 0;
    uint8_t flags_ = 0;
    bool inDirective_ = false;

    std::string splicedText_;
    std::vector<size_t> spliceOffsets_;  // The offsets in splicedText_ of the removed newlines
    size_t spliceCount_ = 0;
    size_t nextSpliceOffset_ = SIZE_MAX;
};

}  // namespace

std::string_view getTokenSpelling(TokenKind kind) { return kSpellings[static_cast<size_t>(kind)]; }

void lex(SourceFile& file, NameTable& names) {
    constexpr size_t kEstimatedBytesPerToken = 4;
    const size_t expected = std::min<size_t>(file.text.size() / kEstimatedBytesPerToken + 8, limits::kMaxTokens);
    file.tokens.clear();
    file.positions.clear();
    file.directives.clear();
    file.errors.clear();
    file.tokens.reserveTail(expected);
    file.positions.reserveTail(expected);
    Lexer(file, names).run();
    analyzeDirectives(file, names);
}

}  // namespace shadercook
