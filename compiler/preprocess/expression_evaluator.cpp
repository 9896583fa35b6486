#include "preprocess/expression_evaluator.h"

#include <charconv>
#include <compare>

namespace shadercook::preprocess {

namespace {

struct MalformedExpression {};

struct Value {
    uint64_t bits = 0;
    bool isUnsigned = false;

    int64_t toSigned() const { return static_cast<int64_t>(bits); }
};

Value makeBoolean(bool value) { return {value ? 1U : 0U}; }

// `b` must not be 0.
Value divideValues(TokenKind op, Value a, Value b) {
    const bool isDivision = op == TokenKind::Slash;
    if (a.isUnsigned || b.isUnsigned) return {isDivision ? a.bits / b.bits : a.bits % b.bits, true};
    if (b.toSigned() == -1) return {isDivision ? 0 - a.bits : 0};
    return {static_cast<uint64_t>(isDivision ? a.toSigned() / b.toSigned() : a.toSigned() % b.toSigned())};
}

Value applyOperator(TokenKind op, Value a, Value b) {
    using enum TokenKind;
    const bool isUnsigned = a.isUnsigned || b.isUnsigned;
    const auto order = isUnsigned ? a.bits <=> b.bits : a.toSigned() <=> b.toSigned();
    const uint64_t shift = std::min<uint64_t>(b.bits, 63);
    switch (op) {
    case Star: return {a.bits * b.bits, isUnsigned};
    case Slash:
    case Percent: return b.bits == 0 ? Value{} : divideValues(op, a, b);
    case Plus: return {a.bits + b.bits, isUnsigned};
    case Minus: return {a.bits - b.bits, isUnsigned};
    case LessLess: return {a.bits << shift, a.isUnsigned};
    case GreaterGreater:
        return {a.isUnsigned ? a.bits >> shift : static_cast<uint64_t>(a.toSigned() >> shift), a.isUnsigned};
    case Less: return makeBoolean(std::is_lt(order));
    case Greater: return makeBoolean(std::is_gt(order));
    case LessEqual: return makeBoolean(std::is_lteq(order));
    case GreaterEqual: return makeBoolean(std::is_gteq(order));
    case EqualEqual: return makeBoolean(std::is_eq(order));
    case BangEqual: return makeBoolean(std::is_neq(order));
    case Amp: return {a.bits & b.bits, isUnsigned};
    case Caret: return {a.bits ^ b.bits, isUnsigned};
    case Pipe: return {a.bits | b.bits, isUnsigned};
    case AmpAmp: return makeBoolean(a.bits != 0 && b.bits != 0);
    default: return makeBoolean(a.bits != 0 || b.bits != 0);
    }
}

// `isEvaluated` is false in a short-circuited operand, where division by zero and undefined macros are not errors.
class ExpressionEvaluator {
public:
    ExpressionEvaluator(TokenRange& tokens, SourceLoc directive, PreprocessorState& state, HeaderSearch& headerSearch)
        : tokens_(tokens), lastLoc_(directive), state_(state), headerSearch_(headerSearch) {}

    Value evaluateConditional(bool isEvaluated) {
        const DepthGuard guard(depth_, lastLoc_);
        const Value condition = evaluateBinary(1, isEvaluated);
        if (!accept(TokenKind::Question)) return condition;
        const Value ifTrue = evaluateConditional(isEvaluated && condition.bits != 0);
        expect(TokenKind::Colon);
        const Value ifFalse = evaluateConditional(isEvaluated && condition.bits == 0);
        return {condition.bits != 0 ? ifTrue.bits : ifFalse.bits, ifTrue.isUnsigned || ifFalse.isUnsigned};
    }

private:
    Value evaluateBinary(int minimumPrecedence, bool isEvaluated) {
        Value left = evaluateUnary(isEvaluated);
        while (!tokens_.empty() && getPrecedence(tokens_.next->kind) >= minimumPrecedence &&
               tokens_.next->kind != TokenKind::CaretCaret) {
            const Token op = consume();
            const bool shortCircuits = op.kind == (left.bits != 0 ? TokenKind::PipePipe : TokenKind::AmpAmp);
            const Value right = evaluateBinary(getPrecedence(op.kind) + 1, isEvaluated && !shortCircuits);
            if (isEvaluated && right.bits == 0 && (op.kind == TokenKind::Slash || op.kind == TokenKind::Percent)) {
                state_.diags.error(op.loc, "division by zero in a preprocessor expression");
            }
            left = applyOperator(op.kind, left, right);
        }
        return left;
    }

    Value evaluateUnary(bool isEvaluated) {
        const Token token = consume();
        if (token.kind == TokenKind::Number) return evaluateNumber(token);
        if (token.kind == TokenKind::Identifier) return evaluateIdentifier(token, isEvaluated);
        if (token.kind == TokenKind::Character && state_.getSpelling(token).size() == 3) {
            return {static_cast<unsigned char>(state_.getSpelling(token)[1])};
        }
        if (token.kind == TokenKind::LeftParen) {
            const Value value = evaluateConditional(isEvaluated);
            expect(TokenKind::RightParen);
            return value;
        }
        const DepthGuard guard(depth_, lastLoc_);
        if (token.kind == TokenKind::Plus) return evaluateUnary(isEvaluated);
        if (token.kind == TokenKind::Minus) return applyOperator(TokenKind::Minus, {}, evaluateUnary(isEvaluated));
        if (token.kind == TokenKind::Tilde)
            return applyOperator(TokenKind::Caret, {UINT64_MAX}, evaluateUnary(isEvaluated));
        if (token.kind == TokenKind::Bang) return makeBoolean(evaluateUnary(isEvaluated).bits == 0);
        reportExpected(token, "an integer expression");
    }

    Value evaluateNumber(const Token& token) {
        std::string_view text = state_.getSpelling(token);
        const bool isHex = text.starts_with("0x") || text.starts_with("0X");
        const int base = isHex ? 16 : text[0] == '0' ? 8 : 10;
        if (isHex) text.remove_prefix(2);
        Value value;
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value.bits, base);
        const std::string_view suffix = text.substr(static_cast<size_t>(end - text.data()));
        if (error != std::errc{} || suffix.find_first_not_of("uUlL") != std::string_view::npos)
            reportExpected(token, "an integer");
        value.isUnsigned = suffix.find_first_of("uU") != std::string_view::npos || value.toSigned() < 0;
        return value;
    }

    Value evaluateIdentifier(const Token& token, bool isEvaluated) {
        const Macro* macro = state_.macros.lookUp(token);
        const MacroKind kind = macro != nullptr ? macro->kind : MacroKind::Undefined;
        if (kind == MacroKind::Defined) return evaluateDefined(token);
        if (kind == MacroKind::HasInclude) return evaluateHasInclude();
        if (isEvaluated && state_.dialect.isEs()) {
            state_.diags.error(token.loc, "undefined macro '{}' in a preprocessor expression is not allowed in GLSL ES",
                               state_.getSpelling(token));
        }
        return makeBoolean(token.name == Name::True && !state_.dialect.isGlsl());
    }

    Value evaluateDefined(const Token& keyword) {
        if (state_.dialect.isEs() && SourceMap::isFromMacro(keyword.loc)) {
            state_.diags.error(keyword.loc, "macro expansion produces 'defined', which is not allowed in GLSL ES");
        }
        const bool isBracketed = accept(TokenKind::LeftParen);
        const Token name = expect(TokenKind::Identifier);
        if (isBracketed) expect(TokenKind::RightParen);
        return makeBoolean(state_.macros.isDefined(name));
    }

    Value evaluateHasInclude() {
        const Token open = expect(TokenKind::LeftParen);
        const std::optional<HeaderName> header = parseHeaderName(tokens_, state_);
        if (!header) reportExpected(open, "\"file\" or <file>");
        expect(TokenKind::RightParen);
        return makeBoolean(headerSearch_.findHeader(*header) != nullptr);
    }

    Token consume() {
        if (tokens_.empty()) return {TokenKind::DirectiveEnd, 0, Name::None, lastLoc_};
        lastLoc_ = tokens_.peek().loc;
        return tokens_.consume();
    }

    bool accept(TokenKind kind) {
        if (tokens_.empty() || tokens_.next->kind != kind) return false;
        consume();
        return true;
    }

    Token expect(TokenKind kind) {
        const Token token = consume();
        if (token.kind != kind)
            reportExpected(
                token, kind == TokenKind::Identifier ? "an identifier" : formatText("'{}'", getTokenSpelling(kind)));
        return token;
    }

    [[noreturn]] void reportExpected(const Token& found, std::string_view expected) {
        const char* quoteCharacter = found.kind == TokenKind::DirectiveEnd ? "" : "'";
        state_.diags.error(found.loc, "expected {}, found {}{}{}", expected, quoteCharacter, state_.getSpelling(found),
                           quoteCharacter);
        throw MalformedExpression{};
    }

    TokenRange& tokens_;
    SourceLoc lastLoc_;
    PreprocessorState& state_;
    HeaderSearch& headerSearch_;
    uint32_t depth_ = 0;
};

}  // namespace

std::optional<int64_t> evaluateExpression(TokenRange& tokens, SourceLoc directive, PreprocessorState& state,
                                          HeaderSearch& headerSearch) {
    try {
        return ExpressionEvaluator(tokens, directive, state, headerSearch).evaluateConditional(true).toSigned();
    } catch (const MalformedExpression&) {
        return std::nullopt;
    }
}

}  // namespace shadercook::preprocess
