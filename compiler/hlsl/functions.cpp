// Function and method declarations. A method's first parameter is `this`, passed by reference.
#include <algorithm>

#include "hlsl/conversions.h"
#include "hlsl/declarations.h"
#include "hlsl/entry_points.h"
#include "hlsl/front_end.h"
#include "hlsl/inline_spirv.h"
#include "hlsl/object_types.h"
#include "hlsl/overloads.h"
#include "hlsl/qualifiers.h"
#include "hlsl/type_syntax.h"

namespace shadercook::hlsl {

namespace {

ParameterMode getParameterMode(const FrontEnd& fe, const ParameterDecl& parameter) {
    if (parameter.modifiers.has(Modifier::GroupShared) || parameter.type.getKind() == TypeKind::RayQuery) {
        return ParameterMode::Reference;
    }
    const RecordDecl* record = fe.getRecordDecl(parameter.type);
    const bool isHandle = record != nullptr && (record->isStream() || record->isMeshOutput());
    if (isHandle || !parameter.modifiers.has(Modifier::Out)) return ParameterMode::In;
    return parameter.modifiers.has(Modifier::In) ? ParameterMode::InOut : ParameterMode::Out;
}

Type getMeshOutputType(FrontEnd& fe, const ParameterDecl& parameter) {
    if (!parameter.modifiers.has(Modifier::Out) || !parameter.type.isArray() || fe.types.isUnsized(parameter.type)) {
        return fe
            .reportError(parameter.loc, "mesh output parameter '{}' must be a sized 'out' array",
                         fe.getSpelling(parameter.name))
            ->type;
    }
    const RecordKind kind = parameter.modifiers.has(Modifier::Vertices)  ? RecordKind::MeshVertices
                            : parameter.modifiers.has(Modifier::Indices) ? RecordKind::MeshIndices
                                                                         : RecordKind::MeshPrimitives;
    const Type type = fe.objectTypes.getObjectType(kind, {parameter.type}, parameter.loc);
    if (RecordDecl* record = fe.getRecordDecl(type)) declareMeshOutputs(fe, *record, parameter);
    return type;
}

void parseDefaultArgument(FrontEnd& fe, Variable& parameter) {
    fe.templates.instantiateType(parameter.type, parameter.loc);
    parameter.initializer = fe.builder.at(parameter.loc).createError();  // Stays after a syntax error.
    parameter.initializer = fe.at(TokenKind::LeftBrace)
                                ? parseInitializerList(fe, parameter.type)
                                : fe.coerce(fe.parseAssignment(), parameter.type, "in a default argument");
}

void parseOrDeferDefaultArgument(FrontEnd& fe, ParameterDecl& parameter) {
    const bool isInIncompleteStruct = fe.scope->record != nullptr && !fe.scope->record->isComplete;
    if (!isInIncompleteStruct && !fe.scope->defersDefinitions()) return parseDefaultArgument(fe, *parameter.variable);
    parameter.deferredDefault = fe.position.token;
    parameter.defaultScope = fe.scope;
    for (const Token* first = fe.position.token; !fe.at(TokenKind::Comma) && !fe.at(TokenKind::RightParen);) {
        if (fe.at(TokenKind::Semicolon) || fe.at(TokenKind::End)) fe.expect(TokenKind::RightParen);
        fe.position.token = skipExpressionToken(fe, first, fe.position.token);
    }
}

bool isInstantiationPending(const FrontEnd& fe, Type type) {
    const RecordDecl* record = type.isAggregate() ? fe.getRecordDecl(fe.types.stripArrays(type)) : nullptr;
    return record != nullptr && record->isInstantiationPending();
}

ParameterDecl parseParameter(FrontEnd& fe) {
    ParameterDecl parameter;
    parameter.attributes = parseAttributes(fe);
    TypeSpec leadingSpec;
    while (acceptModifier(fe, leadingSpec) && !leadingSpec.modifiers.has({Modifier::Unsigned, Modifier::Auto})) {
    }
    if (leadingSpec.modifiers.has({Modifier::Unsigned, Modifier::Auto})) --fe.position.token;
    for (const Attribute& trailingAttribute : parseAttributes(fe).items)
        parameter.attributes.items.push(fe.arena, trailingAttribute);
    parameter.loc = fe.peek().loc;
    static_cast<TypeSpec&>(parameter) = parseDeclSpecifiers(fe);
    parameter.modifiers.add(leadingSpec.modifiers);
    parameter.qualifiers.add(leadingSpec.qualifiers);
    if (parameter.modifiers.has(Modifier::Auto)) fe.reportExpected("a type");
    if (fe.at(TokenKind::Identifier)) {
        parameter.loc = fe.peek().loc;
        parameter.name = parseUnqualifiedName(fe);
    }
    parseDeclaratorSuffix(fe, parameter);

    // A struct may be incomplete here, as long as it is complete at a call.
    if (!fe.types.stripArrays(parameter.type).isStruct() && !checkStorable(fe, parameter.type, parameter.loc))
        parameter.type = kErrorType;
    if (parameter.modifiers.has(kMeshOutputModifiers) || fe.types.isUnsized(parameter.type))
        fe.templates.instantiateType(parameter.type, parameter.loc);
    if (parameter.modifiers.has(kMeshOutputModifiers)) parameter.type = getMeshOutputType(fe, parameter);
    if (fe.types.isUnsized(parameter.type)) {
        parameter.type =
            containsResources(fe, parameter.type)
                ? makeRuntimeArray(fe, parameter.type)
                : fe.reportError(parameter.loc, "array parameter '{}' must have a size", fe.getSpelling(parameter.name))
                      ->type;
    }
    Variable* variable =
        fe.builder.at(parameter.loc).createVariable(parameter.name, getVariableType(fe, parameter.type));
    variable->flags.add(VariableFlag::Parameter);
    if (parameter.modifiers.has(Modifier::Const)) variable->flags.add(VariableFlag::Const);
    variable->mode = getParameterMode(fe, parameter);
    variable->qualifiers.flags = getValueQualifiers(parameter);
    variable->semantic = parameter.semantic;
    parameter.variable = variable;
    if (fe.accept(TokenKind::Equal)) parseOrDeferDefaultArgument(fe, parameter);
    return parameter;
}

std::span<ParameterDecl> parseParameters(FrontEnd& fe) {
    fe.expect(TokenKind::LeftParen);
    if (atVoidParameterList(fe)) fe.advance();
    List<ParameterDecl> parameters;
    if (!fe.at(TokenKind::RightParen)) {
        do parameters.push(fe.arena, parseParameter(fe));
        while (fe.accept(TokenKind::Comma));
    }
    fe.expect(TokenKind::RightParen);
    return parameters.span();
}

void addThisParameter(FrontEnd& fe, Function& function, RecordDecl& owner) {
    const std::span<Variable*> parameters = fe.arena.allocateArray<Variable*>(function.parameters.size() + 1);
    parameters[0] = fe.builder.at(function.loc).createVariable(fe.intern("this"), owner.type);
    parameters[0]->flags.add(VariableFlag::Parameter);
    parameters[0]->mode = ParameterMode::Reference;
    std::ranges::copy(function.parameters, parameters.begin() + 1);
    function.parameters = parameters;
    function.isMethod = true;
    getFunctionDecl(&function).owner = &owner;
}

// The declaration in `overloads` that the out-of-line `definition` redeclares, or null.
Function* findPreviousDeclaration(const Symbol* overloads, const Function* definition) {
    Function* declared = overloads != nullptr ? overloads->functions : nullptr;
    while (declared != nullptr && !haveSameParameters(getFunctionDecl(declared), getFunctionDecl(definition)))
        declared = declared->nextOverload;
    return declared;
}

void mergeDefinition(FrontEnd& fe, Function* declared, const Function* definition) {
    FunctionDecl& functionDecl = getFunctionDecl(declared);
    const FunctionDecl previous = std::exchange(functionDecl, getFunctionDecl(definition));
    inheritDefaultArguments(functionDecl.parameters, previous.parameters);
    functionDecl.isDefinitionRequested = previous.isDefinitionRequested;
    functionDecl.declaredAt = previous.declaredAt;
    for (const Attribute& attribute : previous.declarator.attributes.items) {
        functionDecl.declarator.attributes.items.push(fe.arena, attribute);
    }
}

// A global resource is often passed to an `inout` parameter that is never assigned, and cannot be copied out to.
void passUnmodifiedResourcesByValue(const FrontEnd& fe, Function& function) {
    for (Variable* parameter : function.parameters) {
        const bool isUnchanged =
            parameter->mode == ParameterMode::InOut && !parameter->flags.has(VariableFlag::Written);
        if (isUnchanged && containsResources(fe, parameter->type)) parameter->mode = ParameterMode::In;
    }
}

}  // namespace

bool haveSameParameters(const FunctionDecl& a, const FunctionDecl& b) {
    const auto typeOf = [](const ParameterDecl& parameter) { return parameter.variable->type; };
    return std::ranges::equal(a.parameters, b.parameters, {}, typeOf, typeOf);
}

void inheritDefaultArguments(std::span<ParameterDecl> parameters, std::span<const ParameterDecl> previous) {
    for (size_t i = 0; i < std::min(parameters.size(), previous.size()); ++i) {
        if (parameters[i].hasDefaultArgument()) continue;
        parameters[i].variable->initializer = previous[i].variable->initializer;
        parameters[i].deferredDefault = previous[i].deferredDefault;
        parameters[i].defaultScope = previous[i].defaultScope;
    }
}

Scope* createOutOfLineScope(FrontEnd& fe, Scope& parent) {
    auto* scope = fe.arena.create<Scope>(&parent, parent.name, parent.localDepth, parent.isInTemplate);
    if (fe.scope->isInTemplate) scope->imports.push(fe.arena, fe.scope);
    return scope;
}

void instantiateSignatureTypes(FrontEnd& fe, const Function& function, SourceRange range) {
    FunctionDecl& functionDecl = getFunctionDecl(&function);
    functionDecl.hasPendingTypes = false;
    const auto instantiate = [&](Type type) {
        fe.templates.instantiateType(type, range);
        getVariableType(fe, type);  // It may turn out to contain resources.
        functionDecl.hasPendingTypes = functionDecl.hasPendingTypes || isInstantiationPending(fe, type);
    };
    instantiate(function.returnType);
    for (const ParameterDecl& parameter : functionDecl.parameters) instantiate(parameter.variable->type);
}

Function* parseSignature(FrontEnd& fe, Declarator& declarator, RecordDecl* owner) {
    const std::span<ParameterDecl> parameters = parseParameters(fe);
    fe.accept(Name::Const);
    parseDeclaratorSuffix(fe, declarator);
    if (declarator.modifiers.has(Modifier::Auto))
        fe.diags.error(declarator.loc, "'auto' is not allowed as the return type of '{}'",
                       fe.getSpelling(declarator.name));

    Function* function =
        fe.builder.at(declarator.loc).createFunction(declarator.name, getVariableType(fe, declarator.type));
    auto* functionDecl = fe.arena.create<FunctionDecl>(declarator, parameters, nullptr, fe.scope);
    function->frontEndData = functionDecl;
    function->resultFlags = getValueQualifiers(declarator);
    function->dontInline = declarator.attributes.has(AttributeKind::NoInline);
    function->isInternal =
        fe.scope != &fe.globalScope || declarator.modifiers.has({Modifier::Static, Modifier::Inline});
    if (fe.at(TokenKind::LeftBrace)) functionDecl->body = fe.position.token;
    functionDecl->hasPendingTypes = isInstantiationPending(fe, function->returnType) ||
                                    std::ranges::any_of(parameters, [&](const ParameterDecl& parameter) {
                                        return isInstantiationPending(fe, parameter.type);
                                    });
    const bool isBodyNext = functionDecl->body != nullptr && fe.scope->record == nullptr && !fe.scope->isInTemplate;
    if (functionDecl->hasPendingTypes && isBodyNext) instantiateSignatureTypes(fe, *function, declarator.loc);
    applyInstruction(fe, *function);
    applySignatureAttributes(fe, *function);

    List<Variable*> variables;

    for (const ParameterDecl& parameter : parameters) {
        if (!parameter.variable->isGlobal()) variables.push(fe.arena, parameter.variable);
    }
    function->parameters = variables.span();
    if (owner != nullptr) addThisParameter(fe, *function, *owner);
    return function;
}

bool parseFunction(FrontEnd& fe, Declarator& declarator) {
    const bool isOutOfLine = declarator.qualifier != nullptr;
    Scope& parent = isOutOfLine ? *declarator.qualifier : *fe.scope;
    const bool isExplicitSpecialization = parent.isInTemplate && !fe.scope->isInTemplate;
    const SaveAndRestore<Scope*> scope(fe.scope, &parent == fe.scope ? &parent : createOutOfLineScope(fe, parent));
    Function* function = parseSignature(
        fe, declarator, isOutOfLine || declarator.modifiers.has(Modifier::Static) ? nullptr : parent.record);
    const bool hasBody = fe.at(TokenKind::LeftBrace);
    getFunctionDecl(function).isExplicitSpecialization = isExplicitSpecialization;
    if (parent.record == nullptr) getFunctionDecl(function).declaredAt = fe.position.token;

    Symbol* overloads = getOrDeclareOverloadSet(fe, parent, declarator.name, declarator.loc);
    if (Function* previous = isOutOfLine ? findPreviousDeclaration(overloads, function) : nullptr) {
        FunctionDecl& functionDecl = getFunctionDecl(previous);
        // An explicit specialization replaces the template's definition, whichever comes first.
        if (functionDecl.isExplicitSpecialization && !isExplicitSpecialization) {
            if (hasBody) fe.skipBracketed();
            return hasBody;
        }
        if (isExplicitSpecialization && !std::exchange(functionDecl.isExplicitSpecialization, true)) {
            previous->isDefined = false;
            functionDecl.body = nullptr;
        }
        // Only the declaration in the struct says whether it is static.
        if (functionDecl.owner != nullptr) addThisParameter(fe, *function, *parent.record);
    } else if (isOutOfLine) {
        fe.diags.error(declarator.loc, "out-of-line definition of '{}' does not match any declaration",
                       fe.getSpelling(declarator.name));
    }
    Function* noOverloads = nullptr;
    Function* declared =
        fe.declareFunction(overloads != nullptr ? overloads->functions : noOverloads, function, hasBody);

    if (!hasBody) return false;
    if (declared != function) mergeDefinition(fe, declared, function);
    if (parent.defersDefinitions() || (parent.record != nullptr && !parent.record->isComplete)) {
        fe.skipBracketed();
    } else {
        fe.position.token = parseDeferredBody(fe, declared);
        if (declared == function) passUnmodifiedResourcesByValue(fe, *function);
    }
    return true;
}

void parseLocalPrototype(FrontEnd& fe, Declarator& declarator) {
    const sema::Parser::Position start = fe.position;
    fe.skipBracketed();
    if (fe.at(TokenKind::LeftBrace)) fe.expect(TokenKind::Semicolon);
    fe.position = start;
    Scope* parent = fe.scope;
    while (parent != &fe.globalScope && (parent->name == Name::None || parent->record != nullptr))
        parent = parent->parent;
    const SaveAndRestore<Scope*> scope(fe.scope, parent);
    const HiddenBlockScopes hiddenBlocks(fe.scopes);
    parseFunction(fe, declarator);
}

void parseDeferredDefault(FrontEnd& fe, ParameterDecl& parameter) {
    parameter.deferredDefault = nullptr;
    parseDefaultArgument(fe, *parameter.variable);
    if (!fe.at(TokenKind::Comma)) fe.expect(TokenKind::RightParen);
}

const Token* parseDeferredBody(FrontEnd& fe, Function* function) {
    FunctionDecl& functionDecl = getFunctionDecl(function);
    if (functionDecl.body == nullptr) return nullptr;
    if (functionDecl.hasPendingTypes) instantiateSignatureTypes(fe, *function, function->loc);
    const SaveAndRestore<sema::Parser::Position> position(fe.position, {std::exchange(functionDecl.body, nullptr)});
    const SaveAndRestore<Scope*> scopeGuard(fe.scope, functionDecl.scope);
    const sema::ScopeGuard globalParameterScope(fe.scopes);
    for (const ParameterDecl& parameter : functionDecl.parameters) {
        if (parameter.variable->isGlobal() && parameter.name != Name::None) fe.declare(parameter.variable);
    }
    fe.parseFunctionBody(function);
    return fe.position.token;
}

}  // namespace shadercook::hlsl
