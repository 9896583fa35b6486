#include "hlsl/calls.h"

#include <algorithm>

#include "hlsl/conversions.h"
#include "hlsl/declarations.h"
#include "hlsl/front_end.h"
#include "hlsl/inline_spirv.h"
#include "hlsl/object_types.h"
#include "hlsl/overload_resolution.h"
#include "hlsl/overloads.h"
#include "hlsl/unevaluated.h"

namespace shadercook::hlsl {

using sema::OverloadCandidate;
using sema::UnresolvedCall;

namespace {

// Replaces each derived struct that is passed to an `out` or `inout` base with that subobject.
Exprs convertToBaseSubobjects(FrontEnd& fe, const OverloadCandidate& callee, Exprs arguments) {
    for (size_t i = 0; i < arguments.size(); ++i) {
        const Parameter& parameter = callee.parameters[i];
        if (parameter.mode == ParameterMode::In || !derivesFrom(fe, arguments[i]->type, parameter.type)) continue;
        const std::span<Expr*> converted = fe.arena.copy(arguments);
        converted[i] = getBaseSubobject(fe, arguments[i], parameter.type);
        arguments = converted;
    }
    return arguments;
}

// `this` cannot point to read-only memory or to memory with an explicit layout, so such an object is copied.
Expr* buildMethodCall(FrontEnd& fe, UnresolvedCall call, Function* method, Expr* object, List<Expr*>& steps) {
    Builder& build = fe.builder;
    const spv::StorageClass storage = getLvalueStorage(fe.types, object);
    const Variable* root = getRootVariable(object);
    const bool isWritable = object->isLvalue() && !object->flags.has(ExprFlag::NotAssignable) &&
                            (root == nullptr || !root->flags.has(VariableFlag::Const)) &&
                            !getLvalueQualifiers(fe.types, object).has(Qualifier::ReadOnly) &&
                            storage != spv::StorageClassUniform && storage != spv::StorageClassPushConstant;
    const bool isPassedDirectly = isWritable && isAddressable(object);
    Expr* thisArgument = isPassedDirectly ? object : build.createTemporary(object->type);
    const bool copiesBack = isWritable && !isPassedDirectly;  // A mesh shader output
    if (copiesBack) object = fe.stabilizeLvalue(object, steps);
    if (!isPassedDirectly) steps.push(fe.arena, build.createAssign(thisArgument, object));

    call.arguments = prependArgument(fe.arena, thisArgument, call.arguments);
    Expr* result = fe.callFunction(call, fe.makeCandidate(method));
    if (!copiesBack || result->isError()) return result;
    if (result->type.isVoid()) return build.createVoidSequence({result, fe.createStore(object, thisArgument)});
    result = build.evaluateOnce(result);
    return build.createSequence({result, fe.createStore(object, thisArgument), result});
}

// An atomic operation on an `out` or `inout` parameter must access the caller's memory, not a copy.
void passRootByReference(const Expr* argument) {
    Variable* root = getRootVariable(argument);
    if (root != nullptr && (root->mode == ParameterMode::InOut || root->mode == ParameterMode::Out))
        root->mode = ParameterMode::Reference;
}

bool isMemberOfTemplate(const FunctionDecl& functionDecl) {
    const Scope* scope = functionDecl.scope;
    while (scope != nullptr && scope->record == nullptr) scope = scope->parent;
    return scope != nullptr && scope->isInTemplate;
}

// Checks the arguments, and returns a placeholder of the result type.
Expr* buildUnevaluatedCall(FrontEnd& fe, const UnresolvedCall& call, const OverloadCandidate& callee) {
    const Declarator& result = getFunctionDecl(callee.function).declarator;
    // DXC lets an rvalue bind to an `out` parameter of a struct template's method, and concept emulations rely on that.
    const auto buildNothing = [&](Exprs) { return fe.builder.createVoidSequence({}); };
    if (!isMemberOfTemplate(getFunctionDecl(callee.function)) &&
        fe.bindArguments(call, callee.parameters, buildNothing)->isError())
        return fe.builder.createError();
    Expr* value = fe.builder.at(call.range).createVariableRef(fe.builder.createVariable(Name::None, callee.result));
    if (!result.isReference) value = fe.builder.makeRvalue(value);
    const bool keepsConst = result.isReference || callee.result.isStruct();
    *fe.unevaluatedOperand = {value, nullptr, keepsConst && result.modifiers.has(Modifier::Const), result.isReference};
    return value;
}

// Returns false after an error in a default argument.
bool instantiateOmittedArguments(FrontEnd& fe, const FunctionDecl& callee, const UnresolvedCall& call) {
    for (ParameterDecl& parameter :
         callee.parameters.subspan(std::min(call.arguments.size(), callee.parameters.size()))) {
        if (parameter.deferredDefault != nullptr) fe.templates.instantiateDefaultArgument(parameter, call.range);
        if (parameter.variable->initializer != nullptr && parameter.variable->initializer->isError()) return false;
    }
    return true;
}

Expr* buildResolvedCall(FrontEnd& fe, UnresolvedCall call, Function* function, Expr* object) {
    const FunctionDecl& functionDecl = getFunctionDecl(function);
    const Type ownerType = functionDecl.owner != nullptr ? functionDecl.owner->type : kVoid;
    if (functionDecl.owner != nullptr &&
        (object == nullptr || (object->type != ownerType && !derivesFrom(fe, object->type, ownerType))))
        return fe.reportError(call.range, "call to non-static method '{}' without an object",
                              fe.getSpelling(call.name));
    if (functionDecl.hasPendingTypes) instantiateSignatureTypes(fe, *function, call.range);
    const OverloadCandidate callee = makeCandidate(fe, function);
    call.arguments = convertToBaseSubobjects(fe, callee, call.arguments);
    if (fe.unevaluatedOperand != nullptr) return buildUnevaluatedCall(fe, call, callee);

    if (!instantiateOmittedArguments(fe, functionDecl, call)) return fe.builder.at(call.range).createError();
    if (function->instruction == nullptr) fe.templates.requestDefinition(function, call.range);
    applyRequirements(fe, functionDecl.declarator.attributes);
    if (functionDecl.declarator.attributes.has(AttributeKind::TypeDefinition))
        return defineType(fe, functionDecl, call.arguments);
    List<Expr*> steps;
    fe.vertexAttributes.passArguments(*function, call.arguments, steps);
    for (size_t i = 0; i < call.arguments.size(); ++i) {
        if (callee.parameters[i].mode == ParameterMode::Reference && !call.arguments[i]->type.isOpaque())
            passRootByReference(call.arguments[i]);
    }
    if (functionDecl.owner == nullptr && object != nullptr && object->hasEffects()) steps.push(fe.arena, object);
    Expr* result = functionDecl.owner != nullptr
                       ? buildMethodCall(fe, call, function, getBaseSubobject(fe, object, ownerType), steps)
                       : fe.callFunction(call, callee);
    if (steps.empty() || result->isError()) return result;
    steps.push(fe.arena, result);
    return fe.builder.at(call.range).createSequence(steps.span());
}

// Intrinsics are overloads in the global scope.
bool isIntrinsicVisible(FrontEnd& fe, const LookupResult& named) {
    if (named.arguments || !fe.builtins.exists(named.name)) return false;
    if (named.symbol == nullptr)
        return named.qualifier == nullptr || named.qualifier == &fe.globalScope || named.qualifier == &fe.vkScope;
    return named.qualifier == &fe.globalScope || isGlobalOverloadSet(fe, *named.symbol);
}

// A viable function template is preferred to the intrinsic, and so is any function for a struct argument.
Expr* callIntrinsicOrOverload(FrontEnd& fe, const UnresolvedCall& call, const Symbol* overloads) {
    std::span<const OverloadCandidate> candidates;
    if (overloads != nullptr && std::ranges::none_of(call.arguments, &Expr::isError)) {
        candidates = collectCandidates(fe, *overloads, {std::nullopt, call.arguments});
        const bool hasStructArgument = std::ranges::any_of(call.arguments, &Type::isStruct, &Expr::type);
        Function* best = hasStructArgument || hasTemplates(*overloads)
                             ? selectBestCandidate(fe, candidates, call.arguments)
                             : nullptr;
        if (best != nullptr && (hasStructArgument || getFunctionDecl(best).instance != nullptr))
            return buildResolvedCall(fe, call, best, nullptr);
        // sema ranks the other functions against the intrinsic. It sees no deferred definition or default argument.
        const auto isInstance = [](const OverloadCandidate& candidate) {
            return getFunctionDecl(candidate.function).instance != nullptr;
        };
        const auto isViableInstance = [&](const OverloadCandidate& candidate) {
            return isInstance(candidate) && fe.findBestCandidate({&candidate, 1}, call.arguments) != nullptr;
        };
        if (best == nullptr && std::ranges::any_of(candidates, isViableInstance))
            return fe.reportNoMatch(call, candidates);
        candidates = {candidates.begin(), std::ranges::find_if(candidates, isInstance)};
    }
    if (!call.arguments.empty() && fe.getSpelling(call.name).starts_with("Interlocked"))
        passRootByReference(call.arguments[0]);
    return fe.builtins.checkCall(call, candidates);
}

}  // namespace

Expr* getThisObject(FrontEnd& fe) {
    const Function* function = fe.position.function;
    return function != nullptr && function->isMethod ? fe.builder.createVariableRef(function->parameters[0]) : nullptr;
}

Expr* getQualifiedSubobject(FrontEnd& fe, Expr* object, const LookupResult& named) {
    const RecordDecl* base = object != nullptr && named.qualifier != nullptr ? named.qualifier->record : nullptr;
    const bool isBase = base != nullptr && derivesFrom(fe, getValueType(fe, object->type), base->type);
    return isBase ? getBaseSubobject(fe, object, base->type) : object;
}

Expr* callUserFunction(FrontEnd& fe, const UnresolvedCall& call, const Symbol& overloads,
                       std::optional<TemplateArguments> explicitArguments, Expr* object) {
    UnresolvedCall resolvedCall = call;
    Function* function = resolveOverload(fe, resolvedCall, overloads, explicitArguments);
    return function != nullptr ? buildResolvedCall(fe, resolvedCall, function, object)
                               : fe.builder.at(call.range).createError();
}

Expr* parseCall(FrontEnd& fe, const LookupResult& named) {
    const Exprs arguments = fe.parseArguments();
    const UnresolvedCall call{named.name, fe.getRangeFrom(named.range.first), arguments};
    if (named.builtin.getKeyword() == Keyword::GetAttributeAtVertex) return callGetAttributeAtVertex(fe, call);
    if (named.builtin.getKeyword() == Keyword::ExecutionMode ||
        named.builtin.getKeyword() == Keyword::ExecutionModeId) {
        return callExecutionMode(fe, named.builtin.getKeyword() == Keyword::ExecutionModeId, call);
    }
    if (named.builtin.getKeyword() >= Keyword::RawBufferLoad) {
        return callPointerFunction(fe, named.builtin.getKeyword(), call, named.arguments.value_or(TemplateArguments{}));
    }

    Symbol* associated =
        named.qualifier == nullptr ? fe.lookup.findAssociatedFunctions(named.name, arguments) : nullptr;
    if (associated != nullptr && associated != named.symbol && fe.lookup.isMemberName(named.name)) associated = nullptr;
    const Symbol* overloads = mergeOverloadSets(fe, named.symbol, associated);
    if (isIntrinsicVisible(fe, named)) return callIntrinsicOrOverload(fe, call, overloads);
    if (overloads == nullptr) return reportUnresolvedName(fe, named, "function");
    return callUserFunction(fe, call, *overloads, named.arguments, getQualifiedSubobject(fe, getThisObject(fe), named));
}

Expr* callOperator(FrontEnd& fe, std::string_view spelling, Exprs operands, SourceRange range) {
    const Name name = getOperatorName(fe, spelling);
    const RecordDecl* record = fe.getRecordDecl(operands[0]->type);
    if (Symbol* methods = record != nullptr ? fe.lookup.findQualified(record->scope, name) : nullptr) {
        if (checkUnambiguous(fe, methods, range) != methods) return fe.builder.at(range).createError();
        return callUserFunction(fe, {name, range, operands.subspan(1)}, *methods, {}, operands[0]);
    }
    const Symbol* nonMembers = mergeOverloadSets(fe, fe.lookup.findAssociatedFunctions(name, operands),
                                                 fe.lookup.findQualified(fe.globalScope, name));
    if (nonMembers == nullptr) return nullptr;
    // Enums also have the built-in operators, to which only an exact match is preferred.
    bool isOverloaded = record != nullptr || operands.back()->type.isStruct();
    forEachFunction(*nonMembers, [&](Function* function) {
        isOverloaded = isOverloaded || fe.makeCandidate(function).matchesExactly(operands);
    });
    return isOverloaded ? callUserFunction(fe, {name, range, operands}, *nonMembers, {}, nullptr) : nullptr;
}

Expr* callWithParameters(FrontEnd& fe, const UnresolvedCall& call, std::initializer_list<Parameter> parameters,
                         FunctionRef<Expr*(Exprs)> invoke) {
    const OverloadCandidate candidate{{parameters.begin(), parameters.size()}, kVoid};
    if (fe.findBestCandidate({&candidate, 1}, call.arguments) == nullptr)
        return fe.reportNoMatch(call, {&candidate, 1});
    return fe.bindArguments(call, candidate.parameters, invoke, true);
}

Expr* callIntrinsic(FrontEnd& fe, std::string_view name, Operands arguments, SourceRange range) {
    return fe.builtins.checkCall({fe.intern(name), range, arguments});
}

Expr* reportUnknownMethod(FrontEnd& fe, const Expr* object, const UnresolvedCall& call) {
    return fe.reportError(call.range, "'{}' has no method '{}'", fe.getTypeName(object->type),
                          fe.getSpelling(call.name));
}

std::span<Expr*> prependArgument(Arena& arena, Expr* first, Exprs rest) {
    const std::span<Expr*> operands = arena.allocateArray<Expr*>(rest.size() + 1);
    operands[0] = first;
    std::ranges::copy(rest, operands.begin() + 1);
    return operands;
}

}  // namespace shadercook::hlsl
