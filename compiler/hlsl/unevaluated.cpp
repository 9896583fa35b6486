#include "hlsl/unevaluated.h"

#include <algorithm>
#include <bit>

#include "hlsl/calls.h"
#include "hlsl/declarations.h"
#include "hlsl/front_end.h"
#include "hlsl/object_types.h"
#include "hlsl/type_syntax.h"

namespace shadercook::hlsl {

namespace {

// Whether the tokens from `first` to `end` are a name followed only by calls, member accesses and subscripts. The tree
// cannot tell: it has no node for a cast or a unary plus that changes nothing.
bool isPostfixExpression(FrontEnd& fe, const Token* first, const Token* end) {
    for (const Token* token = first; token < end; token = skipTokenGroup(fe, token)) {
        const TokenKind kind = token->kind;
        const bool followsCast =
            token != first && kind == TokenKind::Identifier && token[-1].kind == TokenKind::RightParen;
        const bool isAllowed = kind == TokenKind::Identifier || kind == TokenKind::ColonColon ||
                               kind == TokenKind::Dot || kind == TokenKind::Less || sema::isOpeningBracket(kind);
        if (!isAllowed || followsCast) return false;
    }
    return end[-1].kind == TokenKind::Identifier || end[-1].kind == TokenKind::RightBracket;
}

bool hasRepeatedComponent(const Expr* expr) {
    if (expr->kind != ExprKind::Swizzle) return false;
    uint32_t usedLanes = 0;
    for (uint32_t i = 0; i < expr->type.getRowCount(); ++i) usedLanes |= 1U << expr->swizzle.components[i];
    return static_cast<uint32_t>(std::popcount(usedLanes)) != expr->type.getRowCount();
}

// Whether DXC classifies `expr`, spelled by the tokens from `first` to `end`, as an lvalue.
bool isLvalueOperand(FrontEnd& fe, const Expr* expr, const Token* first, const Token* end) {
    while (first->kind == TokenKind::LeftParen && skipTokenGroup(fe, first) == end) {
        ++first;
        --end;
    }
    if (first->kind == TokenKind::PlusPlus || first->kind == TokenKind::MinusMinus) return true;
    for (const Token* token = first; token < end; token = skipTokenGroup(fe, token)) {
        if (token->kind == TokenKind::Equal || token->kind == TokenKind::Question) return false;
        if (token->kind >= TokenKind::PlusEqual && token->kind <= TokenKind::CaretEqual) return true;
    }
    if (!isPostfixExpression(fe, first, end)) return false;
    if (end[-1].kind == TokenKind::RightBracket) return true;
    if (hasRepeatedComponent(expr)) return false;
    // A constant is folded where it is named. Only a call or a constructor can make it an rvalue.
    if (expr->isConstant())
        return std::none_of(first, end, [](const Token& token) { return token.kind == TokenKind::LeftParen; });
    return expr->isLvalue() && !expr->flags.has(ExprFlag::NotAssignable);
}

}  // namespace

Expr* parseSizeof(FrontEnd& fe, SourceLoc keywordLoc) {
    Type type;
    const sema::Parser::Position start = fe.position;
    if (fe.accept(TokenKind::LeftParen) && atType(fe)) {
        type = parseCompleteTypeId(fe).type;
        fe.expect(TokenKind::RightParen);
    } else {
        fe.position = start;
        const DepthGuard guard = fe.enterNesting();
        UnevaluatedOperand operand;
        const SaveAndRestore<UnevaluatedOperand*> context(fe.unevaluatedOperand, &operand);
        type = fe.parseUnary()->type;
    }
    const SourceRange range = fe.getRangeFrom(keywordLoc);
    if (!checkStorable(fe, type, range)) return fe.builder.createError();
    if (containsResources(fe, type))
        return fe.reportError(range, "invalid application of 'sizeof' to resource type '{}'", fe.getTypeName(type));
    return fe.builder.at(range).createUint(getNaturalSize(fe, type));
}

TypeSpec parseDecltype(FrontEnd& fe) {
    UnevaluatedOperand declared;
    const SaveAndRestore<UnevaluatedOperand*> context(fe.unevaluatedOperand, &declared);
    const Token* first = fe.position.token + 1;
    const Exprs operands = fe.parseArguments();
    if (operands.empty()) fe.reportExpected("an expression");
    const Token* end = fe.position.token - 1;
    const Expr* expr = operands.back();

    TypeSpec spec{resolveLiteralType(expr->type)};
    bool isConst = false;
    const bool isUnparenthesizedName =
        declared.end == end && (end[-1].kind != TokenKind::Identifier || isPostfixExpression(fe, first, end));
    if (declared.expr == expr && (declared.end == nullptr || isUnparenthesizedName)) {
        isConst = declared.isConst;
        spec.isReference = declared.isReference;
    } else if (!expr->isError() && isLvalueOperand(fe, expr, first, end)) {
        const Variable* root = getRootVariable(expr);
        isConst = expr->isConstant() || (root != nullptr && root->flags.has(VariableFlag::Const)) ||
                  (expr->isLvalue() && getLvalueQualifiers(fe.types, expr).has(Qualifier::ReadOnly));
        spec.isReference = true;
    }
    if (isConst) spec.modifiers.add(Modifier::Const);
    return spec;
}

}  // namespace shadercook::hlsl
