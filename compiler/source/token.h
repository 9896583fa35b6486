// Preprocessing tokens, and the precedence of binary operators.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "base/name_table.h"
#include "base/source_location.h"

namespace shadercook {

// clang-format off
enum class TokenKind : uint8_t {
    End,
    Identifier,  // Including keywords
    Number,      // A preprocessing number; the parser computes its value.
    String,      // The spelling includes the quotes.
    Character,
    LeftParen, RightParen, LeftBracket, RightBracket, LeftBrace, RightBrace,
    Dot, Comma, Colon, ColonColon, Semicolon, Question, Ellipsis, Tilde, Bang, PlusPlus, MinusMinus,
    // Binary operators, then their compound assignments in the same order
    Plus, Minus, Star, Slash, Percent, LessLess, GreaterGreater, Amp, Pipe, Caret,
    PlusEqual, MinusEqual, StarEqual, SlashEqual, PercentEqual, LessLessEqual, GreaterGreaterEqual,
    AmpEqual, PipeEqual, CaretEqual,
    Equal,
    Less, Greater, LessEqual, GreaterEqual, EqualEqual, BangEqual, AmpAmp, PipePipe, CaretCaret,
    Hash, HashHash,
    Unknown,  // A byte that starts no token
    // Directives that are forwarded to the parser. Each is followed by its line's tokens, then by DirectiveEnd.
    Version, Extension, Pragma, DirectiveEnd,
};
// clang-format on

struct Token {
    TokenKind kind = TokenKind::End;
    uint8_t flags = 0;       // For the preprocessor; see source_file.h.
    Name name = Name::None;  // The spelling of an identifier, number, string, character or stray byte
    SourceLoc loc = SourceLoc::None;
};
static_assert(sizeof(Token) == 12);

inline constexpr auto kPrecedences = [] {
    using enum TokenKind;
    constexpr std::array<TokenKind, 4> kOperatorsByPrecedence[] = {
        {PipePipe},
        {CaretCaret},
        {AmpAmp},
        {Pipe},
        {Caret},
        {Amp},
        {EqualEqual, BangEqual},
        {Less, Greater, LessEqual, GreaterEqual},
        {LessLess, GreaterGreater},
        {Plus, Minus},
        {Star, Slash, Percent},
    };
    std::array<uint8_t, static_cast<size_t>(DirectiveEnd) + 1> precedences{};
    uint8_t level = 0;
    for (const auto& operators : kOperatorsByPrecedence) {
        ++level;
        for (const TokenKind op : operators) precedences[static_cast<size_t>(op)] = op == End ? 0 : level;
    }
    return precedences;
}();

// Higher binds tighter; 0 if `kind` is not a binary operator.
constexpr int getPrecedence(TokenKind kind) { return kPrecedences[static_cast<size_t>(kind)]; }

// For example "+=", or "an identifier" for a kind that has no fixed spelling.
std::string_view getTokenSpelling(TokenKind kind);

inline std::string_view getTokenSpelling(const Token& token, const NameTable& names) {
    return token.name != Name::None ? names[token.name] : getTokenSpelling(token.kind);
}

}  // namespace shadercook
