// Scans a template declaration for its parameters, kind, name and extent, and declares it. The rest of its tokens are
// parsed on use.
#include <algorithm>

#include "hlsl/declarations.h"
#include "hlsl/deduction.h"
#include "hlsl/overloads.h"
#include "hlsl/substitution.h"
#include "hlsl/type_syntax.h"

namespace shadercook::hlsl {

namespace {

using sema::isClosingBracket;
using sema::isOpeningBracket;
using TemplateParameters = std::span<const TemplateParameter>;

const Token* skipBrackets(const Token* token) {
    for (uint32_t depth = 0; token->kind != TokenKind::End; ++token) {
        if (isOpeningBracket(token->kind)) ++depth;
        if (isClosingBracket(token->kind) && --depth == 0) return token + 1;
    }
    return token;
}

const TemplateParameter* findTemplateParameter(TemplateParameters parameters, const Token& token) {
    if (token.kind != TokenKind::Identifier) return nullptr;
    const auto found = std::ranges::find(parameters, token.name, &TemplateParameter::name);
    return found != parameters.end() ? &*found : nullptr;
}

bool mentionsTemplateParameter(TemplateParameters parameters, const Token* first, const Token* last) {
    return std::any_of(first, last,
                       [&](const Token& token) { return findTemplateParameter(parameters, token) != nullptr; });
}

// Whether the '<' at `less`, inside the list that starts at `listStart`, opens a list and is not a comparison.
bool opensArgumentList(FrontEnd& fe, const Token* listStart, const Token* less, TemplateParameters parameters) {
    const Token* name = less - 1;
    if (name->kind != TokenKind::Identifier) return false;
    if (name[-1].kind == TokenKind::Identifier && fe.getIdentifierInfo(name[-1].name).getKeyword() == Keyword::Template)
        return true;
    if (name[-1].kind != TokenKind::ColonColon) {
        const TemplateParameter* parameter = findTemplateParameter(parameters, *name);
        if (parameter != nullptr) return parameter->kind == TemplateParameterKind::Template;
        const Symbol* symbol = fe.lookup.findUnqualified(name->name);
        if (const auto* binding = getDeclaration<DependentBinding>(symbol)) return binding->isTemplate;
        return symbol == nullptr || symbol->kind != SymbolKind::Variable;
    }
    // A member template of a dependent type needs the keyword `template`.
    const Token& qualifier = name[-2];
    if (qualifier.kind == TokenKind::Greater || qualifier.kind == TokenKind::GreaterGreater)
        return !mentionsTemplateParameter(parameters, listStart, name);
    if (qualifier.kind != TokenKind::Identifier) return true;
    if (findTemplateParameter(parameters, qualifier) != nullptr) return false;
    const Symbol* outer = fe.lookup.findUnqualified(qualifier.name, LookupKind::NestedNameSpecifier);
    const bool isType = outer != nullptr && outer->kind == SymbolKind::Type;
    const Scope* scope = isType ? fe.lookup.getMemberScope(outer->type) : getDeclaration<Scope>(outer);
    const Symbol* member = scope != nullptr ? fe.lookup.findQualified(*scope, name->name) : nullptr;
    return member == nullptr || member->kind != SymbolKind::Variable;
}

// ---- Template parameters

// Skips the declaration or the default argument of a template parameter.
void skipParameterPart(FrontEnd& fe, TemplateParameters preceding) {
    const Token* first = fe.position.token;
    while (!fe.at(TokenKind::Comma) && !fe.at(TokenKind::Equal) && !atClosingAngle(fe)) {
        if (fe.at(TokenKind::End) || fe.at(TokenKind::Semicolon)) fe.expect(TokenKind::Greater);
        if (fe.at(TokenKind::Ellipsis)) fe.reportExpected("a parameter name (HLSL has no parameter packs)");
        fe.position.token = skipExpressionToken(fe, first, fe.position.token, preceding);
    }
}

TemplateParameter parseTemplateParameter(FrontEnd& fe, TemplateParameters preceding) {
    TemplateParameter parameter;
    if (fe.acceptKeyword(Keyword::Template)) {
        parameter.kind = TemplateParameterKind::Template;
        fe.position.token = skipTokenGroup(fe, fe.position.token);
    }
    const Token* first = fe.position.token;
    const bool hasTypeKeyword = fe.peekKeyword() == Keyword::Typename || fe.peekKeyword() == Keyword::Struct;
    skipParameterPart(fe, preceding);
    const Token* last = fe.position.token - 1;
    if (last < first) fe.reportExpected("a template parameter");

    parameter.loc = last->loc;
    if (!hasTypeKeyword || last > first + 1) {
        parameter.kind = TemplateParameterKind::Value;
        parameter.valueType = first;
    }
    if (last > first && last->kind == TokenKind::Identifier && last[-1].kind != TokenKind::ColonColon &&
        (last > first + 1 || fe.getIdentifierInfo(first->name).kind != IdentifierKind::Modifier ||
         fe.getIdentifierInfo(last->name).kind != IdentifierKind::Type)) {
        parameter.name = last->name;
    }
    if (fe.accept(TokenKind::Equal)) {
        parameter.defaultArgument = fe.position.token;
        skipParameterPart(fe, preceding);
    }
    return parameter;
}

std::span<TemplateParameter> parseTemplateParameters(FrontEnd& fe) {
    fe.expect(TokenKind::Less);
    List<TemplateParameter> parameters;
    if (!atClosingAngle(fe)) {
        do parameters.push(fe.arena, parseTemplateParameter(fe, parameters.span()));
        while (fe.accept(TokenKind::Comma));
    }
    // The first half of a '>>' closed a default argument.
    if (!fe.accept(TokenKind::GreaterGreater)) fe.expect(TokenKind::Greater);
    return parameters.span();
}

// ---- The declared name

void skipAttributeLists(FrontEnd& fe) {
    while (fe.at(TokenKind::LeftBracket)) fe.skipBracketed();
}

// Scans a possibly qualified name, and records its last component in `declaration`.
void scanQualifiedName(FrontEnd& fe, TemplateDecl& declaration) {
    fe.accept(TokenKind::ColonColon);
    do {
        fe.acceptKeyword(Keyword::Template);
        declaration.nameToken = fe.position.token;
        declaration.name = parseUnqualifiedName(fe);
        declaration.argumentList = fe.at(TokenKind::Less) ? fe.position.token : nullptr;
        if (declaration.argumentList != nullptr)
            fe.position.token = skipTokenGroup(fe, fe.position.token, declaration.parameters);
        declaration.afterName = fe.position.token;
        // In `int ::f()`, the '::' starts another name.
        const Type builtinType = fe.getIdentifierInfo(declaration.name).type;
        if (declaration.argumentList == nullptr && (builtinType.isNumeric() || builtinType.isVoid())) break;
    } while (fe.accept(TokenKind::ColonColon));
}

// Sets the kind and the name of `declaration`, and returns the first token of the qualified name.
const Token* scanDeclaredName(FrontEnd& fe, TemplateDecl& declaration) {
    // The parameter lists of member templates are parsed with each instance of the enclosing struct.
    while (fe.acceptKeyword(Keyword::Template)) parseTemplateParameters(fe);
    skipAttributeLists(fe);
    const Token* nameStart = nullptr;
    if (const Keyword keyword = fe.peekKeyword(); keyword == Keyword::Struct || keyword == Keyword::Using) {
        fe.advance();
        skipAttributeLists(fe);
        declaration.kind = keyword == Keyword::Struct ? TemplateKind::Struct : TemplateKind::Alias;
        nameStart = fe.position.token;
        scanQualifiedName(fe, declaration);
        return nameStart;
    }
    // The name of a function or variable is the last before its parameters or initializer.
    while (fe.at(TokenKind::Identifier) || fe.at(TokenKind::ColonColon)) {
        if (fe.acceptKeyword(Keyword::Decltype)) {
            fe.position.token = skipTokenGroup(fe, fe.position.token);
        } else {
            nameStart = fe.position.token;
            scanQualifiedName(fe, declaration);
        }
    }
    if (nameStart == nullptr) fe.reportExpected("a declaration");
    declaration.kind = fe.at(TokenKind::LeftParen) ? TemplateKind::Function : TemplateKind::Variable;
    return nameStart;
}

// Skips the rest of `declaration`, which starts at `first`, and records its size and whether it is a definition.
void skipToDeclarationEnd(FrontEnd& fe, TemplateDecl& declaration, const Token* first) {
    const bool hasBody = declaration.kind == TemplateKind::Struct || declaration.kind == TemplateKind::Function;
    const Token* definition = nullptr;
    while (!fe.accept(TokenKind::Semicolon)) {
        if (fe.at(TokenKind::End) || fe.at(TokenKind::RightBrace)) fe.expect(TokenKind::Semicolon);
        if (definition == nullptr && fe.at(hasBody ? TokenKind::LeftBrace : TokenKind::Equal))
            definition = fe.position.token;
        fe.position.token = isOpeningBracket(fe.peek().kind) ? skipBrackets(fe.position.token) : fe.position.token + 1;
        if (definition != nullptr && declaration.kind == TemplateKind::Function) break;
    }
    declaration.isDefinition = definition != nullptr;
    declaration.definition = declaration.isDefinition ? &declaration : nullptr;
    declaration.tokenCount = static_cast<uint32_t>(fe.position.token - first);
    declaration.headerTokenCount =
        definition != nullptr ? static_cast<uint32_t>(definition - first) : declaration.tokenCount;
}

// ---- Declaring

// Adds the definition and the default template arguments of `redeclaration` to the first declaration.
void mergeRedeclaration(FrontEnd& fe, TemplateDecl& first, TemplateDecl& redeclaration) {
    const SourceLoc loc = redeclaration.nameToken->loc;
    constexpr auto kKind = &TemplateParameter::kind;
    if (first.kind != redeclaration.kind ||
        !std::ranges::equal(first.parameters, redeclaration.parameters, {}, kKind, kKind)) {
        fe.diags
            .error(loc, "redeclaration of '{}' as a different kind of template, or with different template parameters",
                   fe.getSpelling(first.name))
            .note(first.nameToken->loc, "the previous declaration is here");
        return;
    }
    for (size_t i = 0; i < first.parameters.size(); ++i) {
        if (first.parameters[i].defaultArgument != nullptr) continue;
        first.parameters[i].defaultArgument = redeclaration.parameters[i].defaultArgument;
        first.parameters[i].defaultDeclaration = &redeclaration;
    }
    if (!redeclaration.isDefinition) return;
    if (first.definition != nullptr &&
        first.definition->isMemberSpecialization == redeclaration.isMemberSpecialization) {
        fe.diags.error(loc, "redefinition of template '{}'", fe.getSpelling(first.name))
            .note(first.definition->nameToken->loc, "the previous definition is here");
    } else if (first.definition == nullptr || redeclaration.isMemberSpecialization) {
        first.definition = &redeclaration;
    }
}

// Two definitions are not compared: that would parse the signature of every overload, and a call finds them ambiguous.
void declareFunctionTemplate(FrontEnd& fe, Scope& scope, TemplateDecl& declaration) {
    const SourceLoc loc = declaration.nameToken->loc;
    if (declaration.argumentList != nullptr) {
        fe.diags.error(loc, "function template '{}' cannot be partially specialized", fe.getSpelling(declaration.name));
        return;
    }
    Symbol* overloads = getOrDeclareOverloadSet(fe, scope, declaration.name, loc);
    if (overloads == nullptr) return;
    const bool isQualified = declaration.scope != declaration.lexicalScope;
    const auto* set = getDeclaration<OverloadSet>(overloads);
    for (TemplateDecl* previous : set != nullptr ? set->templates.span() : std::span<TemplateDecl*>{}) {
        const bool areDefinitions = previous->definition != nullptr && declaration.isDefinition;
        const bool mayRedeclare = isQualified || (scope.record == nullptr && !areDefinitions);
        if (mayRedeclare && isSameFunctionTemplate(fe, *previous, declaration))
            return mergeRedeclaration(fe, *previous, declaration);
    }
    if (isQualified) {
        fe.diags.error(loc, "out-of-line definition of '{}' does not match any declaration",
                       fe.getSpelling(declaration.name));
        return;
    }
    declaration.owner = scope.record;
    addFunctionTemplate(fe, *overloads, declaration);
}

// The partial specialization of `primary` whose parameters and arguments are those of `declaration`, or null.
TemplateDecl* findPartialSpecialization(FrontEnd& fe, TemplateDecl& primary, TemplateDecl& declaration) {
    const TemplateArguments arguments = getPattern(fe, declaration, &primary).arguments;
    for (TemplateDecl* partial : primary.partialSpecializations.span()) {
        if (partial->parameters.size() == declaration.parameters.size() &&
            std::ranges::equal(getPattern(fe, *partial, &primary).arguments, arguments)) {
            return partial;
        }
    }
    return nullptr;
}

void declareSpecialization(FrontEnd& fe, TemplateDecl* primary, TemplateDecl& declaration) {
    if (primary == nullptr || primary->kind != declaration.kind || declaration.kind == TemplateKind::Alias) {
        fe.diags.error(declaration.nameToken->loc, "specialization of '{}', which is not a {} template",
                       fe.getSpelling(declaration.name),
                       declaration.kind == TemplateKind::Variable ? "variable" : "struct");
        return;
    }
    if (declaration.parameters.empty()) {
        const SaveAndRestore<sema::Parser::Position> position(fe.position, {declaration.argumentList});
        return fe.templates.addExplicitSpecialization(*primary, parseTemplateArgumentList(fe), declaration);
    }
    primary->hasUndefinedPartials = primary->hasUndefinedPartials || !declaration.isDefinition;
    TemplateDecl* previous =
        primary->hasUndefinedPartials ? findPartialSpecialization(fe, *primary, declaration) : nullptr;
    if (previous != nullptr) return mergeRedeclaration(fe, *previous, declaration);
    primary->partialSpecializations.push(fe.arena, &declaration);
}

void declareTemplate(FrontEnd& fe, Scope& scope, TemplateDecl& declaration) {
    // The point of declaration is the name, so that the template's own definition sees it.
    const SaveAndRestore<sema::Parser::Position> position(fe.position, {declaration.nameToken});
    if (declaration.kind == TemplateKind::Function) {
        if (declaration.parameters.empty()) return declareFunctionSpecialization(fe, scope, declaration);
        return declareFunctionTemplate(fe, scope, declaration);
    }
    const SourceLoc loc = declaration.nameToken->loc;
    auto* primary = getDeclaration<TemplateDecl>(fe.lookup.findInScope(scope, declaration.name));
    if (declaration.argumentList != nullptr) return declareSpecialization(fe, primary, declaration);
    if (declaration.parameters.empty()) {
        fe.diags.error(loc, "explicit specialization of '{}' has no template argument list",
                       fe.getSpelling(declaration.name));
    } else if (primary != nullptr) {
        mergeRedeclaration(fe, *primary, declaration);
    } else {
        fe.lookup.declare(scope, makeSymbol(fe, declaration.name, loc, {&declaration}));
    }
}

// `member` is qualified with `primary` and the dependent arguments at the current token.
void declareOutOfLineMember(FrontEnd& fe, TemplateDecl& primary, TemplateDecl& member) {
    member.argumentList = fe.position.token;
    const TemplateArguments arguments = getPattern(fe, member, &primary).arguments;
    const bool isOfPrimary = std::ranges::equal(arguments, getDependentParameters(fe, member));
    if (TemplateDecl* owner = isOfPrimary ? &primary : findPartialSpecialization(fe, primary, member))
        return fe.templates.addOutOfLineMember(*owner, member);
    fe.diags.error(member.nameToken->loc,
                   "the qualifier of '{}' names neither the template '{}' nor one of its partial specializations",
                   fe.getSpelling(member.name), fe.getSpelling(primary.name));
}

// Whether `template <> ... S<int>::name` specializes a member of S<int> that is not itself a template.
bool specializesPlainMember(FrontEnd& fe, const Scope& scope, const TemplateDecl& declaration) {
    if (!declaration.parameters.empty() || declaration.argumentList != nullptr || declaration.isMemberSpecialization ||
        scope.record == nullptr || !scope.isInTemplate) {
        return false;
    }
    const Symbol* member = fe.lookup.findInScope(scope, declaration.name);
    return member == nullptr || member->functions != nullptr || !hasTemplates(*member);
}

void declareQualifiedTemplate(FrontEnd& fe, const Token* nameStart, TemplateDecl& declaration) {
    const SaveAndRestore<sema::Parser::Position> position(fe.position, {nameStart});
    LookupResult named;
    if (fe.accept(TokenKind::ColonColon)) named.qualifier = &fe.globalScope;
    for (; fe.position.token < declaration.nameToken; fe.acceptKeyword(Keyword::Template)) {
        parseNameComponent(fe, named, nameStart->loc);
        TemplateDecl* primary = fe.at(TokenKind::Less) ? getNamedTemplate(fe, named) : nullptr;
        const Token* list = fe.position.token;
        if (primary != nullptr &&
            mentionsTemplateParameter(declaration.parameters, list, skipTokenGroup(fe, list, declaration.parameters)))
            return declareOutOfLineMember(fe, *primary, declaration);
        parseNameSuffix(fe, named);
        enterNestedName(fe, named);
    }
    Scope& scope = *named.qualifier;
    if (specializesPlainMember(fe, scope, declaration)) {
        TemplateInstance* instance = scope.record->instance;
        if (instance != nullptr && declaration.kind == TemplateKind::Variable)
            instance->specializedStaticMembers.push(fe.arena, declaration.name);
        fe.position = {declaration.declaration};
        parseDeclaration(fe);
        return;
    }
    declaration.scope = createOutOfLineScope(fe, scope);
    declareTemplate(fe, scope, declaration);
}

}  // namespace

const Token* skipTokenGroup(FrontEnd& fe, const Token* token, std::span<const TemplateParameter> parameters) {
    if (isOpeningBracket(token->kind)) return skipBrackets(token);
    if (token->kind != TokenKind::Less) return token->kind == TokenKind::End ? token : token + 1;
    const Token* const start = token;
    for (int depth = 0; token->kind != TokenKind::End && token->kind != TokenKind::Semicolon;) {
        if (isClosingBracket(token->kind)) break;
        if (token->kind == TokenKind::GreaterGreater && depth == 1) return token;
        if (token->kind == TokenKind::Less && (token == start || opensArgumentList(fe, start, token, parameters)))
            ++depth;
        depth -= token->kind == TokenKind::Greater ? 1 : token->kind == TokenKind::GreaterGreater ? 2 : 0;
        token = isOpeningBracket(token->kind) ? skipBrackets(token) : token + 1;
        if (depth == 0) return token;
    }
    return start + 1;  // The '<' is a comparison.
}

const Token* skipExpressionToken(FrontEnd& fe, const Token* first, const Token* token,
                                 std::span<const TemplateParameter> parameters) {
    const bool isComparison = token->kind == TokenKind::Less && !opensArgumentList(fe, first, token, parameters);
    return isComparison ? token + 1 : skipTokenGroup(fe, token, parameters);
}

void parseTemplate(FrontEnd& fe) {
    if (fe.isInFunction()) fe.reportExpected("a declaration other than a template inside a function");
    if (fe.getHlslOptions().version < 2021)
        fe.diags.error(fe.peek().loc, "templates require HLSL 2021, but the version is {}",
                       fe.getHlslOptions().version);
    const Token* first = fe.position.token;
    auto& declaration = *fe.arena.create<TemplateDecl>();
    fe.advance();
    // An explicit instantiation has no effect beyond that of a use.
    if (fe.at(TokenKind::Identifier)) return skipToDeclarationEnd(fe, declaration, first);
    declaration.scope = declaration.lexicalScope = fe.scope;
    declaration.rowMajor = fe.rowMajor;
    declaration.parameters = parseTemplateParameters(fe);
    while (declaration.parameters.empty() && fe.acceptKeyword(Keyword::Template)) {
        declaration.isMemberSpecialization = true;
        declaration.parameters = parseTemplateParameters(fe);
    }
    declaration.declaration = fe.position.token;
    const Token* nameStart = scanDeclaredName(fe, declaration);
    skipToDeclarationEnd(fe, declaration, first);
    try {
        if (nameStart != declaration.nameToken) return declareQualifiedTemplate(fe, nameStart, declaration);
        declareTemplate(fe, *fe.scope, declaration);
    } catch (const sema::SyntaxError&) {  // NOLINT(bugprone-empty-catch): the parser is already past the declaration.
    }
}

}  // namespace shadercook::hlsl
