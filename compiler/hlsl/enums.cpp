// Enum declarations. An enum is a distinct type for overloading and templates; operators see its underlying type.
#include "hlsl/declarations.h"
#include "hlsl/front_end.h"
#include "hlsl/type_syntax.h"

namespace shadercook::hlsl {
namespace {

Scalar parseUnderlyingType(FrontEnd& fe) {
    if (!fe.accept(TokenKind::Colon)) return Scalar::I32;
    const SourceLoc loc = fe.peek().loc;
    const Type type = parseCompleteSpecifiers(fe).type;
    if (type.isScalar() && !type.hasFloatComponents()) return type.hasBoolComponents() ? Scalar::U32 : type.getScalar();
    if (!type.isError())
        fe.diags.error(loc, "the underlying type of an enum must be an integer, not '{}'", fe.getTypeName(type));
    return Scalar::I32;
}

Type createEnum(FrontEnd& fe, Name name, Scalar underlying) {
    const Type type = fe.types.addOrShareEnum(name, underlying);
    fe.lookup.setEnumScope(type, fe.arena.create<Scope>(makeInnerScope(fe)));
    return type;
}

int64_t parseEnumeratorValue(FrontEnd& fe, Scope& enumerators) {
    const SaveAndRestore<Scope*> scopeGuard(fe.scope, &enumerators);
    Expr* value = fe.parseConditional();
    if (value->type == kBool) value = fe.builder.convert(value, Scalar::I32);
    return fe.evaluateInteger(value, "an enumerator value").value_or(0);
}

void parseEnumerators(FrontEnd& fe, Type type, bool isScoped) {
    Scope& enumerators = *fe.lookup.getMemberScope(type);
    for (uint64_t value = 0; !fe.at(TokenKind::RightBrace); ++value) {
        const Token& name = fe.expect(TokenKind::Identifier);
        if (fe.accept(TokenKind::Equal)) value = static_cast<uint64_t>(parseEnumeratorValue(fe, enumerators));
        const Symbol symbol =
            makeConstantSymbol(fe, name.name, name.loc, fe.builder.createInteger(static_cast<int64_t>(value), type));
        if (fe.lookup.declare(enumerators, symbol) != nullptr && !isScoped) fe.lookup.declare(symbol);
        if (!fe.accept(TokenKind::Comma)) break;
    }
    fe.expect(TokenKind::RightBrace);
}

}  // namespace

TypeSpec parseEnum(FrontEnd& fe) {
    fe.advance();
    const bool isScoped = fe.acceptKeyword(Keyword::Struct);
    const Token& name = fe.peek();
    const TokenKind next = fe.peek(1).kind;
    const bool isNamed = fe.at(TokenKind::Identifier);
    if (isNamed && (next == TokenKind::Identifier || next == TokenKind::ColonColon)) return parseElaboratedType(fe);

    const Symbol* previous = isNamed ? fe.lookup.findInCurrentScope(fe.advance().name) : nullptr;
    const Scalar underlying = parseUnderlyingType(fe);
    const bool isKnown = previous != nullptr && previous->kind == SymbolKind::Type && previous->type.isEnum();
    const Type type =
        isKnown ? previous->type : createEnum(fe, isNamed ? getQualifiedName(fe, name.name) : Name::None, underlying);
    if (isNamed && !isKnown) fe.lookup.declare(makeTypeSymbol(fe, name.name, name.loc, {type}));
    if (fe.accept(TokenKind::LeftBrace)) parseEnumerators(fe, type, isScoped);
    return {type};
}

}  // namespace shadercook::hlsl
