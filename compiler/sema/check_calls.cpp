// Function declarations, overload resolution, and argument passing by copy-in and copy-out.
#include <algorithm>

#include "sema/sema.h"
#include "tree/inline_spirv.h"

namespace shadercook::sema {

namespace {

constexpr std::string_view kParameterModePrefixes[] = {"", "out ", "inout ", "inout "};

ConversionCost getArgumentCost(Sema& sema, Type argument, const Parameter& parameter) {
    if (argument == parameter.type) return 0;
    if (parameter.mode == ParameterMode::Out) return sema.getConversionCost(parameter.type, argument);
    const ConversionCost inputCost = sema.getConversionCost(argument, parameter.type);
    if (parameter.mode == ParameterMode::In) return inputCost;
    if (parameter.mode == ParameterMode::Reference)
        return inputCost == 0 || argument.stripEnum() == parameter.type ? 0 : kNoConversion;
    return std::max(inputCost, sema.getConversionCost(parameter.type, argument));
}

// The index of the first argument that is not convertible, or the argument count.
size_t findFirstMismatch(Sema& sema, const OverloadCandidate& candidate, Exprs arguments) {
    size_t i = 0;
    while (i < arguments.size() && getArgumentCost(sema, arguments[i]->type, candidate.parameters[i]) != kNoConversion)
        ++i;
    return i;
}

bool isViable(Sema& sema, const OverloadCandidate& candidate, Exprs arguments) {
    return candidate.acceptsArgumentCount(arguments.size()) &&
           findFirstMismatch(sema, candidate, arguments) == arguments.size();
}

bool isBetterCandidate(Sema& sema, const OverloadCandidate& a, const OverloadCandidate& b, Exprs arguments) {
    ConversionCost totalA = 0;
    ConversionCost totalB = 0;
    for (size_t i = 0; i < arguments.size(); ++i) {
        const ConversionCost costA = getArgumentCost(sema, arguments[i]->type, a.parameters[i]);
        const ConversionCost costB = getArgumentCost(sema, arguments[i]->type, b.parameters[i]);
        if (costA > costB && !sema.rules.ranksByTotalCost) return false;
        totalA += costA;
        totalB += costB;
    }
    return totalA < totalB;
}

bool isOutput(const Parameter& parameter) {
    return parameter.mode == ParameterMode::Out || parameter.mode == ParameterMode::InOut;
}

Expr* getOutputLvalue(const Sema& sema, Expr* argument) {
    Expr* target = sema.getAssignedLvalue(argument);
    return target != nullptr ? target : argument;
}

// Whether the caller's variable can be passed directly, because no aliasing makes the copy observable.
bool canElideCopy(size_t index, std::span<const Parameter> parameters, Exprs arguments) {
    const Expr* argument = arguments[index];
    if (argument->kind != ExprKind::Variable || argument->type != parameters[index].type ||
        argument->variable->isGlobal() || argument->variable->mode == ParameterMode::Reference) {
        return false;
    }
    for (size_t i = 0; i < arguments.size(); ++i) {
        const bool aliases =
            parameters[i].mode != ParameterMode::In && getRootVariable(arguments[i]) == argument->variable;
        if (i != index && (aliases || arguments[i]->hasEffects())) return false;
    }
    return true;
}

// The number of member accesses and array subscripts from a variable to `lvalue`; none for any other expression.
std::optional<uint32_t> getAccessDepth(const Expr* lvalue) {
    uint32_t depth = 0;
    for (; lvalue->kind == ExprKind::Member || lvalue->kind == ExprKind::Index; ++depth) lvalue = lvalue->getOperand(0);
    return lvalue->kind == ExprKind::Variable ? std::optional(depth) : std::nullopt;
}

// For two lvalues of one variable: false if they are in different members of it.
bool mayOverlap(const Expr* first, const Expr* second) {
    std::optional<uint32_t> firstDepth = getAccessDepth(first);
    std::optional<uint32_t> secondDepth = getAccessDepth(second);
    if (!firstDepth || !secondDepth) return true;
    for (; *firstDepth > *secondDepth; --*firstDepth) first = first->getOperand(0);
    for (; *secondDepth > *firstDepth; --*secondDepth) second = second->getOperand(0);
    for (; first->kind != ExprKind::Variable; first = first->getOperand(0), second = second->getOperand(0)) {
        if (first->kind == ExprKind::Member && first->getOperand(0)->type == second->getOperand(0)->type &&
            first->number != second->number)
            return false;
    }
    return true;
}

// Whether the argument may be a part of the incoming ray payload, and no other output of the call overlaps it.
bool isPayloadReference(size_t index, std::span<const Parameter> parameters, Exprs arguments) {
    const Expr* argument = arguments[index];
    if (argument->type != parameters[index].type || !getAccessDepth(argument)) return false;
    const Variable* root = getRootVariable(argument);
    if (root->storage != spv::StorageClassIncomingRayPayloadKHR && root->mode == ParameterMode::In) return false;
    for (size_t i = 0; i < arguments.size(); ++i) {
        if (i == index) continue;
        const bool isSameVariable = parameters[i].mode != ParameterMode::In && getRootVariable(arguments[i]) == root;
        if (isSameVariable && mayOverlap(argument, arguments[i])) return false;
    }
    return true;
}

// Evaluates the arguments in order, calls, then copies the outputs back in order.
Expr* buildCopyInCopyOut(Sema& sema, std::span<const Parameter> parameters, std::span<Expr*> arguments,
                         FunctionRef<Expr*(Exprs)> invoke) {
    Builder& builder = sema.builder;
    Arena& arena = sema.arena;
    const SourceRange range = builder.getRange();
    const auto convertIfNeeded = [&](Expr* value, Type to) {
        return value->type == to ? value : sema.convertImplicitly(value, to);
    };

    const std::span<Expr*> passed = arena.allocateArray<Expr*>(arguments.size());
    for (size_t i = 0; i < arguments.size(); ++i) {
        if (!isOutput(parameters[i])) continue;
        const Expr* lvalue = getOutputLvalue(sema, arguments[i]);
        const bool isShared = sema.rules.sharedMemoryByReference && lvalue->type == parameters[i].type &&
                              lvalue->type.isAggregate() &&
                              getLvalueStorage(sema.types, lvalue) == spv::StorageClassWorkgroup;
        const bool isPayload = sema.rules.rayPayloadByReference && isPayloadReference(i, parameters, arguments);
        if (!isShared && !isPayload && !canElideCopy(i, parameters, arguments))
            passed[i] = builder.createTemporary(parameters[i].type);
    }
    List<Expr*> steps;
    for (size_t i = 0; i < arguments.size(); ++i) {
        if (Expr* target = isOutput(parameters[i]) ? sema.getAssignedLvalue(arguments[i]) : nullptr)
            steps.push(arena, std::exchange(arguments[i], target));
        if (parameters[i].mode != ParameterMode::In || sema.types.stripArrays(arguments[i]->type).isOpaque()) {
            arguments[i] = sema.stabilizeLvalue(arguments[i], steps);
        } else if (arguments[i] = builder.evaluateOnce(arguments[i]); arguments[i]->kind == ExprKind::Once) {
            steps.push(arena, arguments[i]);
        }
        if (passed[i] == nullptr) {
            passed[i] = arguments[i];
        } else if (parameters[i].mode == ParameterMode::InOut) {
            steps.push(arena, builder.createAssign(passed[i], convertIfNeeded(arguments[i], parameters[i].type)));
        }
    }
    builder.at(range);
    Expr* result = invoke(passed);
    if (result->isError()) return result;
    const bool copiesOut = !std::ranges::equal(passed, arguments);
    const bool keepsResult = copiesOut && !result->type.isVoid();
    steps.push(arena, keepsResult ? result = builder.evaluateOnce(result) : result);
    for (size_t i = 0; i < arguments.size(); ++i) {
        if (passed[i] != arguments[i])
            steps.push(arena, sema.createStore(arguments[i], convertIfNeeded(passed[i], arguments[i]->type)));
    }
    if (keepsResult) steps.push(arena, result);
    Expr* expansion = builder.at(range).createSequence(steps.span());
    if (copiesOut && !keepsResult) expansion->type = kVoid;
    return expansion;
}

void checkRedeclaration(Sema& sema, const Function& previous, const Function& later) {
    const char* difference =
        previous.returnType != later.returnType && !previous.returnType.isError() && !later.returnType.isError()
            ? "a different return type"
            : nullptr;
    for (size_t i = 0; i < later.parameters.size(); ++i) {
        if (previous.parameters[i]->mode != later.parameters[i]->mode)
            difference = "different 'in' and 'out' qualifiers";
    }
    if (difference == nullptr) return;
    sema.diags
        .error(later.loc, "'{}' was declared with the same parameter types but {}", sema.getSpelling(later.name),
               difference)
        .note(previous.loc, "the first declaration is here");
}

}  // namespace

Function* Sema::declareFunction(Function*& overloads, Function* function, bool isDefinition) {
    function->isDefined = isDefinition;
    Function** link = &overloads;
    while (*link != nullptr && !hasSameParameterTypes(**link, *function)) link = &(*link)->nextOverload;
    if (*link == nullptr) {
        unit->functions.push(arena, function);
        return *link = function;
    }

    Function* previous = *link;
    checkRedeclaration(*this, *previous, *function);
    // Either declaration may provide a default argument.
    for (size_t i = 0; i < function->parameters.size(); ++i) {
        Expr*& first = previous->parameters[i]->initializer;
        Expr*& second = function->parameters[i]->initializer;
        if (first == nullptr) first = second;
        if (second == nullptr) second = first;
    }
    if (!isDefinition) return previous;
    if (previous->isDefined) {
        diags.error(function->loc, "'{}' is already defined", getSpelling(function->name))
            .note(previous->loc, "the first definition is here");
        return function;
    }
    if (previous->returnType != function->returnType) return function;
    previous->parameters = function->parameters;
    previous->loc = function->loc;
    previous->resultFlags.add(function->resultFlags);
    previous->dontInline = previous->dontInline || function->dontInline;
    previous->isDefined = true;
    return previous;
}

OverloadCandidate Sema::makeCandidate(Function* function) {
    const std::span<Parameter> parameters = arena.allocateArray<Parameter>(function->parameters.size());
    uint32_t optionalCount = 0;
    for (size_t i = 0; i < parameters.size(); ++i) {
        const Variable& parameter = *function->parameters[i];
        parameters[i] = {parameter.type, parameter.mode};
        optionalCount = parameter.initializer != nullptr ? optionalCount + 1 : 0;
    }
    return {parameters, function->returnType, optionalCount, function};
}

const OverloadCandidate* Sema::findBestCandidate(std::span<const OverloadCandidate> candidates, Exprs arguments) {
    const OverloadCandidate* best = nullptr;
    size_t viableCount = 0;
    for (const OverloadCandidate& candidate : candidates) {
        if (!isViable(*this, candidate, arguments)) continue;
        ++viableCount;
        if (best == nullptr || isBetterCandidate(*this, candidate, *best, arguments)) best = &candidate;
    }
    if (viableCount <= 1) return best;
    for (const OverloadCandidate& other : candidates) {
        if (&other != best && isViable(*this, other, arguments) && !isBetterCandidate(*this, *best, other, arguments))
            return nullptr;
    }
    return best;
}

std::string Sema::formatSignature(Name name, const OverloadCandidate& candidate) const {
    std::string signature = formatText("{} {}(", getTypeName(candidate.result), getSpelling(name));
    for (const Parameter& parameter : candidate.parameters) {
        appendText(signature, "{}{}{}", &parameter == candidate.parameters.data() ? "" : ", ",
                   kParameterModePrefixes[static_cast<size_t>(parameter.mode)], getTypeName(parameter.type));
    }
    return signature + ')';
}

Expr* Sema::reportNoMatch(const UnresolvedCall& call, std::span<const OverloadCandidate> candidates) {
    constexpr size_t kMaxNotes = 8;
    const Exprs arguments = call.arguments;
    const auto hasErrorType = [](const OverloadCandidate& candidate) {
        return std::ranges::any_of(candidate.parameters, &Type::isError, &Parameter::type);
    };
    if (std::ranges::any_of(arguments, &Expr::isError) || std::ranges::any_of(candidates, hasErrorType)) {
        return builder.at(call.range).createError();
    }

    // Candidates that match more leading arguments come first.
    std::vector<std::pair<size_t, const OverloadCandidate*>> ranked;
    for (const OverloadCandidate& candidate : candidates) {
        ranked.emplace_back(
            candidate.acceptsArgumentCount(arguments.size()) ? findFirstMismatch(*this, candidate, arguments) + 1 : 0,
            &candidate);
    }
    std::ranges::sort(ranked,
                      [](const auto& a, const auto& b) { return a.first != b.first ? a.first > b.first : a < b; });
    const bool isAmbiguous = !ranked.empty() && ranked[0].first > arguments.size();
    if (isAmbiguous) std::erase_if(ranked, [&](const auto& entry) { return entry.first <= arguments.size(); });

    std::string argumentTypes;
    for (const Expr* argument : arguments)
        appendText(argumentTypes, "{}{}", argumentTypes.empty() ? "" : ", ", getTypeName(argument->type));
    diags.error(call.range, "{} '{}({})'", isAmbiguous ? "ambiguous call to" : "no matching function for",
                getSpelling(call.name), argumentTypes);
    for (const auto& [rank, candidate] : std::span(ranked).first(std::min(ranked.size(), kMaxNotes))) {
        std::string reason;
        if (rank == 0) {
            const size_t count = candidate->parameters.size();
            reason = formatText(": expected {} argument{}, got {}", count, count == 1 ? "" : "s", arguments.size());
        } else if (!isAmbiguous) {
            reason =
                formatText(": argument {} has type '{}', expected '{}'", rank, getTypeName(arguments[rank - 1]->type),
                           getTypeName(candidate->parameters[rank - 1].type));
        }
        const SourceLoc loc = candidate->function != nullptr ? candidate->function->loc : SourceLoc::None;
        diags.note(loc, "candidate '{}'{}", formatSignature(call.name, *candidate), reason);
    }
    if (ranked.size() > kMaxNotes) diags.note({}, "and {} more candidates", ranked.size() - kMaxNotes);
    return builder.at(call.range).createError();
}

Expr* Sema::bindArguments(const UnresolvedCall& call, std::span<const Parameter> parameters,
                          FunctionRef<Expr*(Exprs)> invoke, bool evaluatesFirst) {
    const std::span<Expr*> arguments = arena.copy(call.arguments);
    bool hasOutputs = false;
    bool failed = false;
    for (size_t i = 0; i < arguments.size(); ++i) {
        Expr*& argument = arguments[i];
        const ParameterMode mode = parameters[i].mode;
        if (mode == ParameterMode::In) {
            argument = coerce(argument, parameters[i].type, "in an argument");
        } else if (isOutput(parameters[i])) {
            hasOutputs = true;
            failed = !requireWritable(getOutputLvalue(*this, argument)) || failed;
            if (mode == ParameterMode::InOut) checkRvalueUse(argument);
        } else if (!argument->isLvalue() && !argument->isError()) {
            diags.error(argument->range, "argument {} of '{}' must be an lvalue", i + 1, getSpelling(call.name));
            failed = true;
        }
        failed = failed || argument->isError();
    }
    builder.at(call.range);
    if (failed) return builder.createError();
    return hasOutputs || evaluatesFirst ? buildCopyInCopyOut(*this, parameters, arguments, invoke) : invoke(arguments);
}

Expr* Sema::callFunction(const UnresolvedCall& call, const OverloadCandidate& chosen) {
    Function* callee = chosen.function;
    if (callee->instruction == nullptr) {
        Function* caller = getCurrentFunction();
        (caller != nullptr ? caller->calls : unit->initializerCalls).push(arena, {callee, call.range});
    }
    return bindArguments(call, chosen.parameters, [&](Exprs explicitArguments) {
        const std::span<Expr*> arguments = arena.allocateArray<Expr*>(callee->parameters.size());
        for (size_t i = 0; i < arguments.size(); ++i) {
            const Variable& parameter = *callee->parameters[i];
            arguments[i] = i < explicitArguments.size() ? explicitArguments[i] : parameter.initializer;
            if (parameter.mode != ParameterMode::In) arguments[i] = builder.createAddressOf(arguments[i]);
            if (parameter.flags.has(VariableFlag::Literal)) arguments[i] = checkLiteralOperand(builder, arguments[i]);
        }
        if (callee->instruction == nullptr) return builder.createCall(callee, Exprs(arguments));
        return createInlineInstruction(builder, *unit, *callee->instruction, callee->returnType, Exprs(arguments));
    });
}

Expr* Sema::reportNotCallable(const Expr* callee) {
    if (!callee->isError())
        diags.error(callee->range, "a value of type '{}' cannot be called", getTypeName(callee->type));
    return builder.at(callee->range).createError();
}

Function* Sema::findExactOverload(Function* overloads, Exprs arguments) const {
    while (overloads != nullptr &&
           !std::ranges::equal(overloads->parameters, arguments, {}, &Variable::type, &Expr::type)) {
        overloads = overloads->nextOverload;
    }
    return overloads;
}

std::span<const OverloadCandidate> Sema::makeCandidates(Function* overloads) {
    List<OverloadCandidate> candidates;
    for (; overloads != nullptr; overloads = overloads->nextOverload) candidates.push(arena, makeCandidate(overloads));
    return candidates.span();
}

Expr* Sema::callOverloads(const UnresolvedCall& call, Function* overloads) {
    if (Function* exact = findExactOverload(overloads, call.arguments)) return callFunction(call, makeCandidate(exact));
    const std::span<const OverloadCandidate> candidates = makeCandidates(overloads);
    const bool hasError = std::ranges::any_of(call.arguments, &Expr::isError);
    const OverloadCandidate* best = hasError ? nullptr : findBestCandidate(candidates, call.arguments);
    return best != nullptr ? callFunction(call, *best) : reportNoMatch(call, candidates);
}

}  // namespace shadercook::sema
