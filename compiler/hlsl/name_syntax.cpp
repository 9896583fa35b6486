// Parses qualified names and template-ids, and resolves each component as it is parsed.
#include "hlsl/front_end.h"
#include "hlsl/inline_spirv.h"
#include "hlsl/lookup.h"
#include "hlsl/overloads.h"
#include "hlsl/type_syntax.h"

namespace shadercook::hlsl {

namespace {

bool isFunctionTemplateName(const LookupResult& named) {
    if (named.symbol != nullptr) return hasTemplates(*named.symbol);
    const Keyword keyword = named.builtin.getKeyword();
    return keyword >= Keyword::RawBufferLoad && keyword <= Keyword::ReinterpretPointerCast;
}

// Reports a template without arguments or an unsupported built-in, and throws: what follows would only cause more
// errors.
void rejectUnusableName(FrontEnd& fe, const LookupResult& named, bool isQualifier) {
    const std::string spelling = formatText("{}{}", fe.getSpelling(named.name), isQualifier ? "::" : "");
    const std::string_view feature = named.symbol == nullptr ? getUnsupportedFeature(spelling) : "";
    if (getDeclaration<TemplateDecl>(named.symbol) != nullptr) {
        fe.diags.error(named.range, "use of template '{}' requires template arguments", fe.getSpelling(named.name));
    } else if (!feature.empty()) {
        fe.diags.error(named.range, "'{}' is not supported: it belongs to {}", spelling, feature);
    } else {
        return;
    }
    throw sema::SyntaxError{};
}

std::string formatScopeName(FrontEnd& fe, const Scope& scope) {
    if (scope.record != nullptr) return formatText("'{}'", fe.getTypeName(scope.record->type));
    if (scope.name != Name::None) return formatText("namespace '{}'", fe.getSpelling(scope.name));
    return &scope == &fe.globalScope ? "the global namespace" : "the enum";
}

// Reports an unqualified name that exists, but that lookup from a template does not consider. Null for any other name.
Expr* reportInvisibleName(FrontEnd& fe, const LookupResult& named) {
    const std::string_view name = fe.getSpelling(named.name);
    for (const Scope* scope = fe.scope; fe.scope->isInTemplate && scope != nullptr; scope = scope->parent) {
        const bool isStruct = scope->record != nullptr;
        const Symbol* symbol =
            isStruct ? fe.lookup.findQualified(*scope, named.name) : fe.lookup.findInScope(*scope, named.name);
        if (symbol == nullptr || symbol->kind == SymbolKind::Error) continue;
        if (isStruct) {
            fe.diags.error(named.range, "'{0}' is a member of a dependent base; qualify it, as in 'this.{0}'", name);
        } else {
            fe.diags.error(named.range, "'{}' is declared after the template that uses it", name);
        }
        fe.diags.note(symbol->loc, "'{}' is declared here", name);
        return fe.builder.at(named.range).createError();
    }
    return nullptr;
}

}  // namespace

Name getOperatorName(FrontEnd& fe, std::string_view spelling) { return fe.intern(formatText("operator{}", spelling)); }

Name parseUnqualifiedName(FrontEnd& fe) {
    if (!fe.acceptKeyword(Keyword::Operator)) {
        if (isCommonKeyword(fe.peek().name)) fe.reportExpected("a name");
        return fe.expect(TokenKind::Identifier).name;
    }
    if (fe.accept(TokenKind::LeftParen)) {
        fe.expect(TokenKind::RightParen);
        return getOperatorName(fe, "()");
    }
    if (fe.accept(TokenKind::LeftBracket)) {
        fe.expect(TokenKind::RightBracket);
        return getOperatorName(fe, "[]");
    }
    const TokenKind op = fe.peek().kind;
    const bool isOverloadable = op == TokenKind::Tilde || op == TokenKind::Bang ||
                                (op >= TokenKind::Plus && op <= TokenKind::Caret) ||
                                (op >= TokenKind::Less && op <= TokenKind::PipePipe);
    if (!isOverloadable) fe.reportExpected("an overloadable operator");
    return getOperatorName(fe, getTokenSpelling(fe.advance().kind));
}

Symbol* checkUnambiguous(FrontEnd& fe, Symbol* symbol, SourceRange range) {
    const auto* ambiguity = getDeclaration<AmbiguousLookup>(symbol);
    if (ambiguity == nullptr) return symbol;
    fe.diags.error(range, "reference to '{}' is ambiguous", fe.getSpelling(symbol->name))
        .note(ambiguity->first->loc, "candidate found by name lookup")
        .note(ambiguity->second->loc, "candidate found by name lookup");
    return fe.arena.create<Symbol>(symbol->name, SymbolKind::Error, range.first);
}

void parseNameComponent(FrontEnd& fe, LookupResult& named, SourceLoc first) {
    const Scope* qualifier = named.qualifier;
    if (qualifier != nullptr) fe.acceptKeyword(Keyword::Template);
    named.range = {first, fe.peek().loc};
    named.name = parseUnqualifiedName(fe);
    const LookupKind kind = fe.at(TokenKind::ColonColon) ? LookupKind::NestedNameSpecifier : LookupKind::Ordinary;
    Symbol* symbol = qualifier != nullptr ? fe.lookup.findQualified(*qualifier, named.name, kind)
                                          : fe.lookup.findUnqualified(named.name, kind);
    if (symbol != nullptr) {
        symbol = checkUnambiguous(fe, symbol, named.range);
        named.symbol = fe.scope->isInTemplate ? removeLaterOverloads(fe, symbol) : symbol;
        return;
    }
    if (qualifier == &fe.vkScope) named.name = fe.intern(formatText("vk::{}", fe.getSpelling(named.name)));
    if (qualifier == nullptr || qualifier == &fe.globalScope || qualifier == &fe.vkScope)
        named.builtin = fe.getIdentifierInfo(named.name);
}

TemplateDecl* getNamedTemplate(FrontEnd& fe, const LookupResult& named) {
    if (named.symbol == nullptr || named.symbol->kind != SymbolKind::Type)
        return getDeclaration<TemplateDecl>(named.symbol);
    const RecordDecl* record = fe.getRecordDecl(named.symbol->type);
    const bool isInjectedName =
        record != nullptr && record->instance != nullptr && record->instance->primary->name == named.name;
    return isInjectedName ? record->instance->primary : nullptr;
}

bool atTemplateArgumentList(FrontEnd& fe, const LookupResult& named) {
    return fe.at(TokenKind::Less) &&
           (named.builtin.isTypeTemplate() || getNamedTemplate(fe, named) != nullptr || isFunctionTemplateName(named));
}

void setNamedSymbol(FrontEnd& fe, LookupResult& named, Symbol* symbol) {
    named.symbol = symbol;
    if (symbol->kind != SymbolKind::Type) return;
    named.isType = true;
    named.type = *getDeclaration<TypeSpec>(symbol);
    if (named.type.aliasAttributes != nullptr) applyRequirements(fe, *named.type.aliasAttributes);
}

void parseNameSuffix(FrontEnd& fe, LookupResult& named) {
    if (named.symbol == nullptr) {
        named.isType = parseBuiltinType(fe, named);
        if (fe.at(TokenKind::Less) && isFunctionTemplateName(named))
            named.arguments = parseCompleteTemplateArguments(fe);
        return;
    }
    Symbol* symbol = named.symbol;
    if (fe.at(TokenKind::Less)) {
        if (TemplateDecl* primary = getNamedTemplate(fe, named)) {
            const TemplateArguments arguments = parseTemplateArgumentList(fe);
            symbol = fe.templates.getSpecialization(*primary, arguments, fe.getRangeFrom(named.range.first));
        } else if (isFunctionTemplateName(named)) {
            named.arguments = parseTemplateArgumentList(fe);
        }
    }
    setNamedSymbol(fe, named, symbol);
}

Scope* getNamedScope(FrontEnd& fe, const LookupResult& named) {
    if (named.builtin.getKeyword() == Keyword::Vk) return &fe.vkScope;
    if (!named.isType) return getDeclaration<Scope>(named.symbol);
    fe.templates.instantiateType(named.type.type, named.range);
    return fe.lookup.getMemberScope(named.type.type);
}

void enterNestedName(FrontEnd& fe, LookupResult& named) {
    Scope* scope = getNamedScope(fe, named);
    if (scope == nullptr) {
        rejectUnusableName(fe, named, true);
        const bool isReported = named.isType ? named.type.type.isError()
                                             : named.symbol != nullptr && named.symbol->kind == SymbolKind::Error;
        if (!isReported && named.isType) {
            fe.diags.error(named.range, "type '{}' cannot be used before '::'", fe.getTypeName(named.type.type));
        } else if (!isReported) {
            fe.diags.error(named.range, "'{}' is not a namespace, struct or enum", fe.getSpelling(named.name));
        }
        throw sema::SyntaxError{};
    }
    fe.expect(TokenKind::ColonColon);
    named = {};
    named.qualifier = scope;
}

LookupResult parseName(FrontEnd& fe) {
    const Token* first = fe.position.token;
    if (const NameLookup::CachedName* cached = fe.lookup.findCachedName(first, fe.scope)) {
        fe.position.token = cached->end.token;
        fe.position.hasSplitShiftToken = cached->end.hasSplitShiftToken;
        return cached->result;
    }
    LookupResult named;
    if (fe.accept(TokenKind::ColonColon)) named.qualifier = &fe.globalScope;
    for (;;) {
        parseNameComponent(fe, named, first->loc);
        parseNameSuffix(fe, named);
        if (!fe.at(TokenKind::ColonColon)) break;
        enterNestedName(fe, named);
    }
    if (fe.position.token > first + 1) fe.lookup.cacheName({first, fe.scope, fe.position, named});
    return named;
}

Expr* reportUnresolvedName(FrontEnd& fe, const LookupResult& named, std::string_view expectedKind) {
    if (named.symbol != nullptr && named.symbol->kind == SymbolKind::Error)
        return fe.builder.at(named.range).createError();
    rejectUnusableName(fe, named, expectedKind == "namespace");
    const std::string_view name = fe.getSpelling(named.name);
    if (named.symbol != nullptr) return fe.reportError(named.range, "'{}' is not a {}", name, expectedKind);
    const Scope* qualifier = named.qualifier;
    if (qualifier != nullptr && qualifier->record != nullptr && !qualifier->record->isDefined())
        return fe.reportError(named.range, "incomplete type {} is used before '::{}'", formatScopeName(fe, *qualifier),
                              name);
    if (qualifier != nullptr && qualifier != &fe.vkScope)
        return fe.reportError(named.range, "undeclared {} '{}' in {}", expectedKind, name,
                              formatScopeName(fe, *qualifier));
    // Spelling correction is wasted on a substitution failure.
    if (qualifier != nullptr || fe.templates.isSfinaeContext())
        return fe.reportError(named.range, "undeclared {} '{}'", expectedKind, name);
    Expr* error = reportInvisibleName(fe, named);
    return error != nullptr ? error : fe.reportUndeclared(named.name, named.range, expectedKind);
}

}  // namespace shadercook::hlsl
