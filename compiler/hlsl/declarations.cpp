#include "hlsl/declarations.h"

#include "hlsl/front_end.h"
#include "hlsl/inline_spirv.h"
#include "hlsl/type_syntax.h"
#include "support/ascii.h"

namespace shadercook::hlsl {

namespace {

constexpr uint32_t kRegisterBytes = 16;
constexpr uint32_t kMaxConstantRegister = 1U << 24;

// Parses register(t3, space1) or register(c2[4]), skipping a leading shader profile.
void parseRegister(FrontEnd& fe, Declarator& declarator) {
    fe.expect(TokenKind::LeftParen);
    RegisterAssignment assignment;
    do {
        const Token& token = fe.expect(TokenKind::Identifier);
        auto [prefix, number] = splitTrailingNumber(fe.getSpelling(token.name));
        if (number == kUnset && fe.at(TokenKind::LeftBracket)) number = 0;
        if (prefix == "space" && number != kUnset) {
            assignment.space = number;
        } else if (prefix.size() == 1 && number != kUnset) {
            assignment = {toLower(prefix[0]), number, assignment.space};
        } else if (!fe.at(TokenKind::Comma)) {
            fe.diags.error(token.loc, "expected a register such as 't0' or a space such as 'space1', found '{}'",
                           fe.getSpelling(token.name));
        }
        if (fe.at(TokenKind::LeftBracket))
            assignment.number +=
                static_cast<uint32_t>(fe.evaluateInteger(fe.parseSubscript(), "a register").value_or(0));
    } while (fe.accept(TokenKind::Comma));
    fe.expect(TokenKind::RightParen);
    if (assignment.letter != 'c') {
        // Of several registers, which name different profiles, DXC takes the first.
        const bool isFirst =
            declarator.registerAssignment.number == kUnset && declarator.registerAssignment.space == kUnset;
        if (isFirst || !fe.getDialect().takesFirstRegister) declarator.registerAssignment = assignment;
    } else if (!fe.resources.isInBlock() && assignment.number < kMaxConstantRegister) {
        declarator.offset = assignment.number * kRegisterBytes;
    }
}

void parsePackOffset(FrontEnd& fe, Declarator& declarator) {
    fe.expect(TokenKind::LeftParen);
    const Token& token = fe.expect(TokenKind::Identifier);
    const auto [prefix, number] = splitTrailingNumber(fe.getSpelling(token.name));
    size_t component = 0;
    if (fe.accept(TokenKind::Dot)) {
        const std::string_view letter = fe.getSpelling(fe.expect(TokenKind::Identifier).name);
        component = letter.size() == 1 ? std::string_view("xyzwrgba").find(letter) : std::string_view::npos;
    }
    fe.expect(TokenKind::RightParen);
    if (!equalsIgnoreCase(prefix, "c") || number >= kMaxConstantRegister || component == std::string_view::npos) {
        fe.diags.error(token.loc, "invalid packoffset operand: expected a constant register such as 'c1' or 'c1.y'");
    } else {
        declarator.offset = number * kRegisterBytes + static_cast<uint32_t>(component % 4 * 4);
    }
}

// After a colon, a name is a semantic unless it is an integer constant, which is a bit-field width.
bool atBitWidth(FrontEnd& fe) {
    if (fe.scope->record == nullptr || fe.isInFunction()) return false;
    if (!fe.at(TokenKind::Identifier) || fe.peek(1).kind == TokenKind::ColonColon) return true;
    const Symbol* symbol = fe.lookup.findUnqualified(fe.peek().name);
    return symbol != nullptr && symbol->kind == SymbolKind::Variable && symbol->variable->type.hasIntegerComponents() &&
           symbol->variable->flags.has(VariableFlag::Const) && fe.getHlslOptions().version >= 2021 &&
           fe.getDialect().followsLanguageVersion;
}

// At the colon of an unnamed bit-field, which is padding.
bool atUnnamedBitField(FrontEnd& fe) {
    const SaveAndRestore<const Token*> lookahead(fe.position.token, fe.position.token + 1);
    return atBitWidth(fe);
}

void parseColonAnnotation(FrontEnd& fe, Declarator& declarator) {
    if (fe.acceptKeyword(Keyword::Register)) return parseRegister(fe, declarator);
    if (fe.acceptKeyword(Keyword::PackOffset)) return parsePackOffset(fe, declarator);
    if (atLayout(fe)) {
        Attributes merged = parseAttributes(fe);
        for (const Attribute& previous : declarator.attributes.items) merged.items.push(fe.arena, previous);
        declarator.attributes = merged;
        return;
    }
    if (atBitWidth(fe)) {
        const int64_t width = fe.evaluateInteger(fe.parseConditional(), "a bit-field width").value_or(1);
        declarator.bitWidth = width >= 0 && width <= 64 ? static_cast<uint32_t>(width) : UINT8_MAX;
        return;
    }
    const Name name = fe.expect(TokenKind::Identifier).name;
    // SPIR-V has no equivalent of the payload access qualifiers checkRvalueUse(...) and write(...).
    if (fe.at(TokenKind::LeftParen)) return fe.skipBracketed();
    declarator.semantic = name;
}

// Skips effect annotations: <string name = "value";>.
void skipAnnotations(FrontEnd& fe) {
    for (uint32_t depth = 0; fe.at(TokenKind::Less) || depth != 0; fe.advance()) {
        if (fe.at(TokenKind::End)) fe.expect(TokenKind::Greater);
        if (fe.at(TokenKind::Less)) ++depth;
        if (fe.at(TokenKind::Greater)) --depth;
    }
}

void skipTechnique(FrontEnd& fe) {
    fe.diags.warning("effect-syntax", fe.advance().loc, "effect technique is ignored");
    fe.accept(TokenKind::Identifier);
    skipAnnotations(fe);
    if (!fe.at(TokenKind::LeftBrace)) fe.expect(TokenKind::LeftBrace);
    fe.skipBracketed();
}

// A subobject, such as a hit group or a root signature, is pipeline state that a Vulkan application sets itself.
bool skipSubobject(FrontEnd& fe) {
    if (fe.lookup.findUnqualified(fe.peek().name) != nullptr) return false;
    const Token& type = fe.advance();
    fe.diags.warning("effect-syntax", type.loc, "Direct3D subobject of type '{}' is ignored",
                     fe.getSpelling(type.name));
    fe.expect(TokenKind::Identifier);
    while (!fe.at(TokenKind::Semicolon) && !fe.at(TokenKind::End))
        fe.position.token = skipTokenGroup(fe, fe.position.token);
    fe.expect(TokenKind::Semicolon);
    return true;
}

Scope* openNamespace(FrontEnd& fe, const Token& name) {
    if (auto* existing = getDeclaration<Scope>(fe.lookup.findInCurrentScope(name.name))) return existing;
    const bool isVk = fe.scope == &fe.globalScope && fe.getIdentifierInfo(name.name).getKeyword() == Keyword::Vk;
    Scope* scope = isVk ? &fe.vkScope : fe.arena.create<Scope>(makeInnerScope(fe));
    scope->name = getQualifiedName(fe, name.name);
    fe.lookup.declare(makeSymbol(fe, name.name, name.loc, {scope}));
    return scope;
}

Scope* parseNamespaceName(FrontEnd& fe) {
    const LookupResult named = parseName(fe);
    Scope* scope = getNamedScope(fe, named);
    if (scope == nullptr) reportUnresolvedName(fe, named, "namespace");
    fe.expect(TokenKind::Semicolon);
    return scope;
}

void parseNamespace(FrontEnd& fe) {
    if (fe.isInFunction() || fe.scope->record != nullptr)
        fe.reportExpected("a declaration other than a namespace inside a function or struct");
    fe.advance();
    if (fe.peek(1).kind == TokenKind::Equal) {
        const Token& alias = fe.expect(TokenKind::Identifier);
        fe.advance();
        if (Scope* scope = parseNamespaceName(fe)) {
            fe.lookup.declare(makeSymbol(fe, alias.name, alias.loc, {scope}));
        }
        return;
    }
    const SaveAndRestore<Scope*> restoreGuard(fe.scope, fe.scope);
    if (!fe.at(TokenKind::LeftBrace)) {
        do fe.scope = openNamespace(fe, fe.expect(TokenKind::Identifier));
        while (fe.accept(TokenKind::ColonColon));
    }
    parseDeclarationList(fe);
}

void declareAlias(FrontEnd& fe, Name name, SourceLoc loc, TypeSpec spec, const Attributes& attributes) {
    if (!attributes.items.empty()) spec.aliasAttributes = fe.arena.create<Attributes>(attributes);
    spec.modifiers.remove(Modifier::Typedef);
    const Symbol* previous = fe.lookup.findInCurrentScope(name);
    if (previous != nullptr && previous->kind == SymbolKind::Type && previous->type == spec.type) return;
    fe.lookup.declare(makeTypeSymbol(fe, name, loc, spec));
}

void parseUsing(FrontEnd& fe) {
    const SourceLoc loc = fe.advance().loc;
    if (fe.acceptKeyword(Keyword::Namespace)) {
        if (Scope* nominated = parseNamespaceName(fe)) fe.lookup.addUsingDirective(*nominated, loc);
        return;
    }
    if (fe.peek(1).kind == TokenKind::Equal || fe.peek(1).kind == TokenKind::LeftBracket) {
        const Token& name = fe.expect(TokenKind::Identifier);
        const Attributes attributes = parseAttributes(fe);
        fe.expect(TokenKind::Equal);
        declareAlias(fe, name.name, name.loc, parseTypeId(fe), attributes);
    } else {
        fe.acceptKeyword(Keyword::Typename);
        const LookupResult named = parseName(fe);
        if (named.symbol == nullptr) reportUnresolvedName(fe, named, "name");
        if (named.symbol != nullptr) fe.lookup.addUsingDeclaration(*named.symbol, named.name, loc);
    }
    fe.expect(TokenKind::Semicolon);
}

void parseStaticAssert(FrontEnd& fe) {
    const SourceLoc loc = fe.advance().loc;
    fe.expect(TokenKind::LeftParen);
    const Expr* condition = fe.coerceToCondition(fe.parseConditional());
    std::string_view message;
    if (fe.accept(TokenKind::Comma)) {
        if (!fe.at(TokenKind::String)) fe.expect(TokenKind::String);
        const Expr* literal = fe.parseUnary();
        if (literal->kind == ExprKind::String) message = fe.getSpelling(literal->name);
    }
    fe.expect(TokenKind::RightParen);
    fe.expect(TokenKind::Semicolon);
    if (condition->isError()) return;
    if (!condition->isConstant()) {
        fe.diags.error(condition->range, "the condition of a static assertion is not a constant expression");
    } else if (fe.constants.isZero(condition->constant)) {
        fe.diags.error(loc, "static assertion failed{}{}", message.empty() ? "" : ": ", message);
    }
}

void parseBufferDeclaration(FrontEnd& fe, const Attributes& attributes) {
    if (fe.isInFunction() || fe.scope->record != nullptr)
        fe.reportExpected("a declaration other than a cbuffer or tbuffer inside a function or struct");
    const RecordKind kind =
        fe.peekKeyword() == Keyword::CBuffer ? RecordKind::ConstantBuffer : RecordKind::TextureBuffer;
    fe.advance();
    Declarator declarator{{kVoid}, attributes, Name::None, fe.getPreviousLoc()};
    if (fe.at(TokenKind::Identifier) || !fe.getDialect().hasUnnamedConstantBuffers)
        declarator = parseDeclaratorName(fe, {kVoid}, attributes);
    parseDeclaratorSuffix(fe, declarator);
    UniformBlock* block = fe.resources.beginBlock(declarator, kind);
    const SaveAndRestore<UniformBlock*> open(fe.resources.enterBlock(block));
    parseDeclarationList(fe);
    fe.resources.endBlock(*block);
}

// Returns false, consuming nothing, unless the declaration starts with a keyword that identifies its kind.
bool parseKeywordDeclaration(FrontEnd& fe, const Attributes& attributes) {
    switch (fe.peekKeyword()) {
    case Keyword::Namespace: parseNamespace(fe); return true;
    case Keyword::Using: parseUsing(fe); return true;
    case Keyword::Template: parseTemplate(fe); return true;
    case Keyword::StaticAssert: parseStaticAssert(fe); return true;
    case Keyword::CBuffer:
    case Keyword::TBuffer: parseBufferDeclaration(fe, attributes); return true;
    case Keyword::Technique: skipTechnique(fe); return true;
    case Keyword::Subobject: return skipSubobject(fe);
    case Keyword::Access:
        fe.advance();
        fe.expect(TokenKind::Colon);
        return true;
    default: return false;
    }
}

// Error recovery: skips the declaration at `start`, stopping at the brace that closes the enclosing list.
void skipDeclaration(FrontEnd& fe, const Token* start) {
    fe.position.token = start;
    fe.position.hasSplitShiftToken = false;
    while (!fe.at(TokenKind::End) && !fe.at(TokenKind::RightBrace) && !fe.accept(TokenKind::Semicolon)) {
        if (fe.at(TokenKind::LeftBrace)) return fe.skipBracketed();
        fe.advance();
    }
}

}  // namespace

Declarator parseDeclaratorName(FrontEnd& fe, const TypeSpec& spec, const Attributes& attributes) {
    Declarator declarator{spec, attributes};
    declarator.loc = fe.peek().loc;
    const TokenKind next = fe.peek(1).kind;
    const bool isQualified =
        next == TokenKind::ColonColon ||
        (next == TokenKind::Less && getDeclaration<TemplateDecl>(fe.lookup.findUnqualified(fe.peek().name)) != nullptr);
    if (isQualified) {
        const LookupResult named = parseName(fe);
        declarator.name = named.name;
        declarator.qualifier = named.qualifier;
    } else if (!fe.at(TokenKind::Colon) || !atUnnamedBitField(fe)) {
        declarator.name = parseUnqualifiedName(fe);
    }
    return declarator;
}

void parseDeclaratorSuffix(FrontEnd& fe, Declarator& declarator) {
    if (fe.at(TokenKind::LeftBracket)) {
        declarator.type = fe.parseArraySuffixes(declarator.type);
        for (Type inner = declarator.type; inner.isArray() && !declarator.type.isError();) {
            inner = fe.types.getElementType(inner);
            if (fe.types.isUnsized(inner))
                declarator.type =
                    fe.reportError(declarator.loc, "only the first dimension of array '{}' may be unsized",
                                   fe.getSpelling(declarator.name))
                        ->type;
        }
    }
    while (fe.accept(TokenKind::Colon)) parseColonAnnotation(fe, declarator);
    skipAnnotations(fe);
    declarator.offset = declarator.attributes.getNumber(AttributeKind::Offset, declarator.offset);
}

Stmt* parseDeclaration(FrontEnd& fe) {
    if (fe.accept(TokenKind::Semicolon)) return nullptr;
    const Attributes attributes = parseAttributes(fe);
    if (parseKeywordDeclaration(fe, attributes)) return nullptr;
    const TypeSpec spec = parseDeclSpecifiers(fe);
    if (fe.accept(TokenKind::Semicolon)) return nullptr;

    StmtList statements;
    do {
        Declarator declarator = parseDeclaratorName(fe, spec, attributes);
        if (fe.at(TokenKind::LeftParen) && fe.isInFunction()) {
            parseLocalPrototype(fe, declarator);
            continue;
        }
        if (fe.at(TokenKind::LeftParen)) {
            if (parseFunction(fe, declarator)) return nullptr;
            continue;
        }
        parseDeclaratorSuffix(fe, declarator);
        if (spec.modifiers.has(Modifier::Typedef)) {
            if (spec.modifiers.has(Modifier::Auto))
                fe.diags.error(declarator.loc, "'auto' is not allowed in typedef '{}'",
                               fe.getSpelling(declarator.name));
            declareAlias(fe, declarator.name, declarator.loc, declarator, attributes);
        } else {
            fe.templates.instantiateType(declarator.type, declarator.loc);
            statements.append(parseVariable(fe, declarator));
        }
    } while (fe.accept(TokenKind::Comma));
    fe.expect(TokenKind::Semicolon);
    return statements.getFirst();
}

void parseDeclarationList(FrontEnd& fe) {
    const DepthGuard guard = fe.enterNesting();
    fe.expect(TokenKind::LeftBrace);
    while (!fe.at(TokenKind::RightBrace) && !fe.at(TokenKind::End)) {
        if (fe.at(TokenKind::Pragma)) {
            fe.parseDirective();
            continue;
        }
        const Token* start = fe.position.token;
        try {
            parseDeclaration(fe);
        } catch (const sema::SyntaxError&) {
            skipDeclaration(fe, start);
        }
    }
    fe.expect(TokenKind::RightBrace);
}

bool FrontEnd::atDeclaration() {
    if (at(TokenKind::LeftBracket)) return true;
    if (at(TokenKind::Identifier) && !isCommonKeyword(peek().name)) {
        const Keyword first = peekKeyword();
        if (first == Keyword::StaticAssert || first == Keyword::Using || first == Keyword::Template) return true;
        // No expression starts with two names, so a misspelled type is reported as an undeclared type.
        if (peek(1).kind == TokenKind::Identifier && first != Keyword::Sizeof) return true;
    }
    return atType(*this);
}

}  // namespace shadercook::hlsl
