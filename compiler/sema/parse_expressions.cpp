// Parses expressions by precedence climbing.
#include "sema/parser.h"

namespace shadercook::sema {

namespace {

// An operator chain is split into segments of this depth, to bound the recursion of later passes.
constexpr uint32_t kMaxChainDepth = 128;

}  // namespace

Expr* Parser::parseExpression() {
    const SourceLoc first = peek().loc;
    Expr* expr = parseAssignment();
    if (!at(TokenKind::Comma)) return expr;

    List<Expr*> operands;
    operands.push(arena, expr);
    while (accept(TokenKind::Comma)) operands.push(arena, parseAssignment());
    return checkComma(operands.span(), getRangeFrom(first));
}

Expr* Parser::parseAssignment() {
    const DepthGuard guard = enterNesting();
    const SourceLoc first = peek().loc;
    Expr* left = parseConditional();
    const TokenKind op = peek().kind;
    if (op < TokenKind::PlusEqual || op > TokenKind::Equal) return left;
    advance();
    Expr* right = parseAssignment();
    return handleAssignment(op, left, right, getRangeFrom(first));
}

Expr* Parser::parseConditional() {
    const SourceLoc first = peek().loc;
    Expr* condition = parseUnary();
    if (peekPrecedence() != 0) condition = parseBinary(condition, first, 1);
    if (!accept(TokenKind::Question)) return condition;
    Expr* ifTrue = parseExpression();
    expect(TokenKind::Colon);
    Expr* ifFalse = parseAssignment();
    return checkConditional(condition, ifTrue, ifFalse, getRangeFrom(first));
}

int Parser::peekPrecedence() const {
    if (position.greaterEndsExpression && (at(TokenKind::Greater) || at(TokenKind::GreaterGreater))) return 0;
    return getPrecedence(peek().kind);
}

Expr* Parser::parseBinary(Expr* left, SourceLoc first, int minimumPrecedence) {
    List<Expr*> segments;
    for (int precedence = peekPrecedence(); precedence >= minimumPrecedence; precedence = peekPrecedence()) {
        const TokenKind op = advance().kind;
        const SourceLoc rightFirst = peek().loc;
        Expr* right = parseUnary();
        if (peekPrecedence() > precedence) right = parseBinary(right, rightFirst, precedence + 1);
        if (left->depth > kMaxChainDepth && !left->isSpecConstant() && left->kind != ExprKind::Once) {
            segments.push(arena, builder.evaluateOnce(left));
            left = builder.clone(segments.back());
            left->depth = 1;
        }
        left = handleBinaryOperator(op, left, right, getRangeFrom(first));
    }
    if (segments.empty()) return left;
    segments.push(arena, left);
    return builder.createSequence(segments.span());
}

Expr* Parser::parseUnary() {
    const Token& token = peek();
    switch (token.kind) {
    case TokenKind::Plus:
    case TokenKind::Minus:
    case TokenKind::Bang:
    case TokenKind::Tilde:
    case TokenKind::PlusPlus:
    case TokenKind::MinusMinus: {
        const DepthGuard guard = enterNesting();
        advance();
        Expr* operand = parseUnary();
        const bool increments = token.kind == TokenKind::PlusPlus || token.kind == TokenKind::MinusMinus;
        return increments ? checkIncrement(token.kind, true, operand, getRangeFrom(token.loc))
                          : handleUnaryOperator(token.kind, operand, getRangeFrom(token.loc));
    }
    case TokenKind::LeftParen: {
        const DepthGuard guard = enterNesting();
        if (Expr* cast = parseCast()) return cast;
        break;
    }
    default: break;
    }
    return parsePostfix(parsePrimary());
}

Expr* Parser::parsePostfix(Expr* base) {
    for (;;) {
        const SourceLoc first = base->range.first;
        switch (peek().kind) {
        case TokenKind::Dot:
            advance();
            base = parseMember(base);
            break;
        case TokenKind::LeftBracket: {
            Expr* subscript = parseSubscript();
            base = handleSubscript(base, subscript, getRangeFrom(first));
            break;
        }
        case TokenKind::PlusPlus:
        case TokenKind::MinusMinus: {
            const TokenKind op = advance().kind;
            base = checkIncrement(op, false, base, getRangeFrom(first));
            break;
        }
        case TokenKind::LeftParen: base = parseCallSuffix(base); break;
        default: return base;
        }
    }
}

Expr* Parser::parseSubscript() { return parseEnclosed(TokenKind::LeftBracket, TokenKind::RightBracket); }

Expr* Parser::parseEnclosed(TokenKind opening, TokenKind closing) {
    expect(opening);
    const bool outer = std::exchange(position.greaterEndsExpression, false);
    Expr* expr = parseExpression();
    position.greaterEndsExpression = outer;
    expect(closing);
    return expr;
}

Expr* Parser::parseCallSuffix(Expr* callee) {
    parseArguments();
    return reportNotCallable(callee);
}

Exprs Parser::parseArguments() {
    expect(TokenKind::LeftParen);
    const bool outer = std::exchange(position.greaterEndsExpression, false);
    List<Expr*> arguments;
    if (!at(TokenKind::RightParen)) {
        do {
            arguments.push(arena, parseAssignment());
        } while (accept(TokenKind::Comma));
    }
    position.greaterEndsExpression = outer;
    expect(TokenKind::RightParen);
    return arguments.span();
}

Expr* Parser::parsePrimary() {
    const Token& token = peek();
    switch (token.kind) {
    case TokenKind::Identifier:
        if (!isCommonKeyword(token.name)) return parseIdentifierExpression();
        if (token.name != Name::True && token.name != Name::False) break;
        advance();
        return builder.at(token.loc).createBool(token.name == Name::True);
    case TokenKind::ColonColon: return parseIdentifierExpression();
    case TokenKind::Number: return parseNumber();
    case TokenKind::LeftParen: return parseEnclosed(TokenKind::LeftParen, TokenKind::RightParen);
    case TokenKind::String: return parseString();
    case TokenKind::Character: return parseCharacter();
    default: break;
    }
    reportExpected("an expression");
}

Expr* Parser::parseNumber() {
    const Token& token = advance();
    uint32_t& existing = numberIndices_[token.name];
    if (existing == 0) [[unlikely]] {
        numbers_.push_back(parseNumericLiteral(getSpelling(token.name), rules.binaryLiterals));
        existing = static_cast<uint32_t>(numbers_.size());
    }
    const NumericLiteral& number = numbers_[existing - 1];
    builder.at(token.loc);
    if (number.error == nullptr) return checkNumericLiteral(number, token.loc);
    diags.error(token.loc, "invalid numeric literal '{}': {}", getSpelling(token.name).substr(0, 80), number.error);
    return builder.createError();
}

Expr* Parser::parseString() {
    const SourceLoc first = peek().loc;
    std::string value;
    while (at(TokenKind::String)) {
        const Token& token = advance();
        if (!appendUnescaped(getSpelling(token.name), value))
            diags.error(token.loc, "string literal {} has an unknown escape sequence",
                        getSpelling(token.name).substr(0, 80));
    }
    if (value.find('\0') != std::string::npos)
        diags.error(getRangeFrom(first), "string literal contains a null character, which SPIR-V cannot represent");
    return builder.at(getRangeFrom(first)).createString(intern(value));
}

Expr* Parser::parseCharacter() {
    const Token& token = peek();
    std::string value;
    const std::string_view spelling = getSpelling(token.name);
    if (!rules.characterLiterals) reportExpected("an expression");
    if (!appendUnescaped(spelling, value)) {
        diags.warning("unknown-escape", token.loc, "character literal {} has an unknown escape sequence", spelling);
        value = spelling.substr(2, spelling.size() - 3);
    }
    if (value.size() != 1) reportExpected("a literal with exactly one character");
    advance();
    return builder.at(token.loc).createUint(static_cast<unsigned char>(value[0]));
}

Type Parser::parseArraySuffixes(Type element) {
    if (!at(TokenKind::LeftBracket) || peek(1).kind == TokenKind::LeftBracket) return element;
    const DepthGuard guard = enterNesting();
    if (peek(1).kind == TokenKind::RightBracket) {
        position.token += 2;
        return types.getArray({parseArraySuffixes(element), 0, ArraySize::Implicit});
    }
    const bool wasInSize = std::exchange(position.inArraySize, true);
    Expr* length = parseSubscript();
    position.inArraySize = wasInSize;
    return checkArrayType(parseArraySuffixes(element), length);
}

}  // namespace shadercook::sema
