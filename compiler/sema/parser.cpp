// The translation unit's top level, token access, and recovery from syntax errors.
#include "sema/parser.h"

namespace shadercook::sema {

namespace {

std::string describeToken(const Parser& parser, const Token& token) {
    if (token.kind == TokenKind::End) return "the end of the file";
    if (token.kind >= TokenKind::Version) return "a directive";
    if (token.name == Name::None) return formatText("'{}'", getTokenSpelling(token.kind));
    const std::string_view text = parser.getSpelling(token.name);
    const auto first = static_cast<unsigned char>(text[0]);
    if (token.kind == TokenKind::Unknown && (first < ' ' || first > '~')) return formatText("the byte 0x{:02X}", first);
    return formatText("'{}'", text.substr(0, 80));
}

}  // namespace

TranslationUnit* Parser::parse(Name path, std::span<const Token> tokens) {
    createUnit(path);
    position = {tokens.data()};
    firstToken_ = tokens.data();
    nestingDepth_ = 0;
    beginUnit();
    while (!at(TokenKind::End)) {
        const Position start = position;
        try {
            if (atDirective()) {
                parseDirective();
            } else {
                parseGlobalDeclaration();
            }
        } catch (const SyntaxError&) {
            recoverFromError(start);
            if (position.token == start.token) advance();
        }
    }
    endUnit();
    return unit;
}

void Parser::parseDirective() {
    const Token& directive = advance();
    const Token* first = position.token;
    while (!at(TokenKind::DirectiveEnd) && !at(TokenKind::End)) advance();
    const std::span<const Token> line(first, position.token);
    advance();
    handleDirective(directive, line);
}

// Skips to the end of the statement or declaration that began at `start`, or to the enclosing block's closing brace.
void Parser::recoverFromError(const Position& start) {
    const bool hasReturned = position.hasReturned;
    position = start;
    position.hasReturned = hasReturned;
    bool inForHeader = at(Name::For);
    uint32_t braces = 0;
    int parentheses = 0;
    while (!at(TokenKind::End) && !(at(TokenKind::RightBrace) && braces == 0)) {
        const TokenKind kind = advance().kind;
        parentheses += static_cast<int>(kind == TokenKind::LeftParen) - static_cast<int>(kind == TokenKind::RightParen);
        if (kind == TokenKind::LeftBrace) ++braces;
        if (kind == TokenKind::LeftBrace || (kind == TokenKind::RightParen && parentheses == 0)) inForHeader = false;

        const bool endsBlock = kind == TokenKind::RightBrace && --braces == 0;
        const bool endsStatement = kind == TokenKind::Semicolon && braces == 0 && !inForHeader;
        const bool declaratorFollows =
            at(TokenKind::Identifier) && peek(1).kind != TokenKind::Identifier && start.function == nullptr;
        const bool continues = at(Name::Else) || (endsBlock && (declaratorFollows || at(TokenKind::Semicolon) ||
                                                                (at(Name::While) && start.token->name == Name::Do)));
        if ((endsBlock || endsStatement) && !continues) return;
    }
}

const Token& Parser::peek(size_t ahead) const {
    const Token* token = position.token;
    for (; ahead != 0 && token->kind != TokenKind::End; --ahead) ++token;
    return *token;
}

void Parser::reportMissingToken(TokenKind kind) {
    // A missing semicolon is reported at the previous token, not on the next line.
    if (kind == TokenKind::Semicolon && position.token != firstToken_ && !at(TokenKind::Unknown)) {
        diags.error(getPreviousLoc(), "expected ';' after {}", describeToken(*this, position.token[-1]));
        if (!at(TokenKind::End)) diags.note(peek().loc, "found {} instead", describeToken(*this, peek()));
        throw SyntaxError{};
    }
    reportExpected(kind <= TokenKind::Character ? std::string(getTokenSpelling(kind))
                                                : formatText("'{}'", getTokenSpelling(kind)));
}

void Parser::reportExpected(std::string_view description) {
    const bool pointsBack = at(TokenKind::End) && position.token != firstToken_;
    diags.error(pointsBack ? getPreviousLoc() : peek().loc, "expected {}, found {}", description,
                describeToken(*this, peek()));
    throw SyntaxError{};
}

void Parser::skipBracketed() {
    const Token& opening = advance();
    for (uint32_t depth = 1; depth != 0;) {
        const TokenKind kind = advance().kind;
        if (kind == TokenKind::End) {
            diags.error(opening.loc, "unmatched '{}': found the end of the file before its closing bracket",
                        getTokenSpelling(opening.kind));
            throw SyntaxError{};
        }
        if (isOpeningBracket(kind)) ++depth;
        if (isClosingBracket(kind)) --depth;
    }
}

}  // namespace shadercook::sema
