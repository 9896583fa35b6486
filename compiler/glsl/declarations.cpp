// Dispatches on the kind of declaration.
#include "glsl/attributes.h"
#include "glsl/blocks.h"
#include "glsl/builtin_variables.h"
#include "glsl/extended_types.h"
#include "glsl/functions.h"
#include "glsl/interface.h"
#include "glsl/spirv_intrinsics.h"
#include "glsl/stage_layout.h"
#include "glsl/variables.h"

namespace shadercook::glsl {

namespace {

// `invariant gl_Position;` or `precise a, b;`
void requalify(Parser& p, const DeclaredQualifiers& qualifiers, const Token& name) {
    const QualifierFlags added = qualifiers.values.flags;
    std::optional<Symbol> symbol;
    if (const Symbol* found = p.scopes.find(name.name)) {
        symbol = *found;
    } else if (p.classifyName(name.name).kind == IdentifierKind::BuiltIn) {
        symbol = findBuiltInSymbol(p, name);
    } else {
        p.reportUndeclared(name.name, name.loc);
    }
    if (!symbol || symbol->kind == SymbolKind::Error) return;
    if (symbol->variable == nullptr) {
        p.diags.error(name.loc, "'{}' is not a variable", p.getSpelling(name.name));
        return;
    }
    Variable& variable = *symbol->variable;
    if (added.has(Qualifier::Invariant)) checkInvariant(p, variable.storage, name.loc);
    if (symbol->kind == SymbolKind::BlockMember) {
        p.types.getMutableStruct(variable.type).members[symbol->member].qualifiers.flags.add(added);
    } else {
        variable.qualifiers.flags.add(added);
    }
}

void parseRequalification(Parser& p, const DeclaredQualifiers& qualifiers) {
    if (!qualifiers.layout.empty() && p.classifyName(p.peek().name).kind == IdentifierKind::BuiltIn) {
        specializeBuiltIn(p, qualifiers, p.advance());
        p.expect(TokenKind::Semicolon);
        return;
    }
    if (qualifiers.storage != Storage::None) p.reportUndeclared(p.peek().name, p.peek().loc, "type");
    rejectOtherQualifiers(p, qualifiers, {Qualifier::Invariant, Qualifier::Precise},
                          "a variable that is already declared");
    warnIgnoredDecorations(p, qualifiers, "a variable that is already declared");
    if (qualifiers.values.flags.has(Qualifier::Invariant) && p.scopes.getDepth() != 0) {
        p.diags.error(qualifiers.range, "'invariant' can be used only at global scope");
    }
    do {
        const Token& name = p.expectName("a variable name");
        if (qualifiers.storage == Storage::None) requalify(p, qualifiers, name);
    } while (p.accept(TokenKind::Comma));
    p.expect(TokenKind::Semicolon);
}

// Parses a declaration that has qualifiers but no type specifier. Returns false if this is not one.
bool parseUntypedDeclaration(Parser& p, DeclaredQualifiers& qualifiers) {
    const bool isGlobal = p.scopes.getDepth() == 0;
    if (isGlobal && p.accept(TokenKind::Semicolon)) {
        declareDefaults(p, qualifiers);
        return true;
    }
    if (!p.at(TokenKind::Identifier) || p.classifyToken(p.peek()).isKeyword()) return false;
    const TokenKind next = p.peek(1).kind;
    if (next == TokenKind::LeftBrace || (next == TokenKind::Semicolon && qualifiers.storage == Storage::Buffer)) {
        if (!isGlobal) {
            p.diags.error(p.peek().loc, "a block can be declared only at global scope");
            throw sema::SyntaxError{};
        }
        parseBlock(p, qualifiers);
        return true;
    }
    if ((next != TokenKind::Semicolon && next != TokenKind::Comma) || isTypeName(p, p.peek())) return false;
    parseRequalification(p, qualifiers);
    return true;
}

Stmt* parseDeclaration(Parser& p, FunctionAttributes attributes = {}) {
    if (const IdentifierInfo identifier = p.classifyToken(p.peek());
        identifier.kind == IdentifierKind::Precision || identifier.kind == IdentifierKind::SpirvMode) {
        const Token& keyword = p.advance();
        p.requireKeyword(keyword, identifier);
        identifier.kind == IdentifierKind::Precision ? parseDefaultPrecision(p) : parseSpirvMode(p, keyword);
        return nullptr;
    }
    const auto rejectAttributes = [&] {
        if (attributes.loc != SourceLoc::None)
            p.diags.error(attributes.loc, "a function attribute must be followed by a function declaration");
    };
    DeclaredQualifiers qualifiers = parseQualifiers(p);
    if (!qualifiers.isEmpty && parseUntypedDeclaration(p, qualifiers)) {
        rejectAttributes();
        return nullptr;
    }

    const TypeSpecifier specifier = parseTypeSpecifier(p);
    if (p.at(TokenKind::Identifier) && p.peek(1).kind == TokenKind::LeftParen) {
        parseFunction(p, qualifiers, specifier, attributes);
        return nullptr;
    }
    rejectAttributes();
    rejectFunctionQualifiers(p, qualifiers, "a variable");
    return parseVariables(p, qualifiers, specifier);
}

}  // namespace

void Parser::parseGlobalDeclaration() {
    if (accept(TokenKind::Semicolon)) return;
    parseDeclaration(*this, at(TokenKind::LeftBracket) ? parseFunctionAttributes(*this) : FunctionAttributes{});
}

Stmt* Parser::parseLocalDeclaration() { return parseDeclaration(*this); }

bool Parser::atDeclaration() {
    const IdentifierInfo identifier = classifyToken(peek());
    if (identifier.kind == IdentifierKind::Unclassified || isCommonKeyword(peek().name)) return false;
    if (identifier.isQualifier()) return atQualifier(*this);
    if (identifier.kind >= IdentifierKind::Precision && identifier.kind != IdentifierKind::Type) return true;

    // Two consecutive identifiers cannot start an expression, so this is a declaration even if its type is unknown.
    const TokenKind next = position.token[1].kind;
    if (next == TokenKind::Identifier) return identifier.isTypeName() || !isVariable(scopes.find(peek().name));
    if (next == TokenKind::LeftParen || !isTypeName(*this, peek())) return false;
    if (next != TokenKind::LeftBracket && next != TokenKind::Less) return true;

    const Position start = position;
    advance();
    if (at(TokenKind::Less)) skipTypeParameters(*this);
    while (at(TokenKind::LeftBracket)) skipBracketed();
    const bool isConstructor = at(TokenKind::LeftParen);
    position = start;
    return !isConstructor;
}

Expr* Parser::parseConditionDeclaration() {
    DeclaredQualifiers qualifiers = parseQualifiers(*this);
    const TypeSpecifier specifier = parseTypeSpecifier(*this);
    return parseConditionVariable(*this, qualifiers, specifier);
}

}  // namespace shadercook::glsl
