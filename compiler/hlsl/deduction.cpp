#include "hlsl/deduction.h"

#include <algorithm>

#include "hlsl/builtin_templates.h"
#include "hlsl/declarations.h"
#include "hlsl/object_types.h"
#include "hlsl/substitution.h"
#include "hlsl/type_syntax.h"

namespace shadercook::hlsl {

namespace {

bool isSameIgnoringMajorness(TemplateArgument first, const TemplateArgument& second) {
    first.majorness = second.majorness;
    return first == second;
}

// Matches patterns against arguments, which are dependent during partial ordering, and records what they determine.
class Deducer {
public:
    // An element of `deduced` has the error type until it is deduced.
    Deducer(FrontEnd& fe, std::span<TemplateArgument> deduced)
        : fe_(fe), deduced_(deduced), id_(fe.templates.getDependentTypes().allocateDeductionId()) {}

    bool deduceAll(TemplateArguments patterns, TemplateArguments arguments) {
        return std::ranges::equal(patterns, arguments,
                                  [&](const auto& pattern, const auto& argument) { return deduce(pattern, argument); });
    }

    bool deduce(const TemplateArgument& pattern, TemplateArgument argument) {
        if (pattern.type.isError() || argument.type.isError()) return true;
        const DependentType* node = pattern.dependent;
        if (node == nullptr) return isSameIgnoringMajorness(pattern, argument);
        if (node->isNonDeduced()) return true;
        if (pattern.isConst && (!std::exchange(argument.isConst, false) || argument.isReference)) return false;
        if (node->kind == DependentKind::Parameter) {
            TemplateArgument& previous = deduced_[node->index];
            if (previous.type.isError()) previous = argument;
            return isSameIgnoringMajorness(previous, argument);
        }
        if (node->lastDeductionId == id_ && node->lastMatch == argument) return true;
        if (argument.isValue || argument.isReference || !deduceFromOperands(*node, argument)) return false;
        node->lastDeductionId = id_;
        node->lastMatch = argument;
        return true;
    }

private:
    bool deduceFromOperands(const DependentType& node, const TemplateArgument& argument) {
        if (node.kind == DependentKind::Array) return deduceFromArray(node.operands, argument);
        if (argument.isConst) return false;
        if (const DependentType* other = argument.dependent)
            return other->kind == node.kind && other->name == node.name && deduceAll(node.operands, other->operands);
        if (node.kind == DependentKind::Builtin) return deduceFromBuiltin(node, argument.type);
        const RecordDecl* record = fe_.getRecordDecl(argument.type);
        return record != nullptr && record->instance != nullptr &&
               deduce(node.operands[0], {.type = kVoid, .templateDecl = record->instance->primary}) &&
               deduceAll(node.operands.subspan(1), record->arguments);
    }

    bool deduceFromArray(TemplateArguments patterns, const TemplateArgument& array) {
        std::array<TemplateArgument, 2> operands;
        size_t operandCount = 0;
        if (array.dependent != nullptr && array.dependent->kind == DependentKind::Array) {
            operandCount = array.dependent->operands.size();
            std::ranges::copy(array.dependent->operands, operands.begin());
        } else if (array.type.isArray()) {
            const ArrayInfo info = fe_.types.getArrayInfo(array.type);
            operandCount = info.isSized() ? 2 : 1;
            operands = {TemplateArgument{info.element}, TemplateArgument{kUint, true, info.length}};
        }
        operands[0].isConst = array.isConst;
        return deduceAll(patterns, std::span(operands).first(operandCount));
    }

    bool deduceFromBuiltin(const DependentType& node, Type type) {
        const IdentifierInfo info = fe_.getIdentifierInfo(node.name);
        const std::optional<TemplateArguments> arguments = getBuiltinTemplateArguments(fe_, info, type);
        if (!arguments) return false;
        // Several spellings denote one SPIR-V operand, so only the substituted type shows whether it matches.
        const bool isInlineSpirv = info.getKeyword() >= Keyword::SpirvType;
        for (size_t i = 0; i < std::min(node.operands.size(), arguments->size()); ++i) {
            const TemplateArgument& pattern = node.operands[i];
            if (isInlineSpirv && pattern.dependent == nullptr && !pattern.isValue) continue;
            if (!deduce(pattern, (*arguments)[i])) return false;
        }
        return true;
    }

    FrontEnd& fe_;
    std::span<TemplateArgument> deduced_;
    uint32_t id_;
};

// Deduces from the base structs of `type`. `result` receives the one deduction that succeeds; returns false if several
// differ.
bool deduceFromBases(FrontEnd& fe, const TemplateArgument& pattern, Type type, TemplateArguments deduced,
                     std::optional<TemplateArguments>& result) {
    const RecordDecl* record = fe.getRecordDecl(type);
    for (uint32_t i = 0; record != nullptr && i < record->baseCount; ++i) {
        const Type base = record->fields[i]->declarator.type;
        const std::span<TemplateArgument> attempt = fe.arena.copy(deduced);
        if (!Deducer(fe, attempt).deduce(pattern, {base})) {
            if (!deduceFromBases(fe, pattern, base, deduced, result)) return false;
        } else if (!result) {
            result = attempt;
        } else if (!std::ranges::equal(*result, attempt)) {
            return false;
        }
    }
    return true;
}

bool deduceFromCallArgument(FrontEnd& fe, const TemplateArgument& pattern, Type type,
                            std::span<TemplateArgument> deduced) {
    const RecordDecl* record =
        pattern.dependent->kind == DependentKind::Specialization ? fe.getRecordDecl(type) : nullptr;
    if (record == nullptr || record->baseCount == 0) return Deducer(fe, deduced).deduce(pattern, {type});
    const TemplateArguments initial = fe.arena.copy(deduced);
    if (Deducer(fe, deduced).deduce(pattern, {type})) return true;
    std::optional<TemplateArguments> fromBase;
    if (!deduceFromBases(fe, pattern, type, initial, fromBase) || !fromBase) return false;
    std::ranges::copy(*fromBase, deduced.begin());
    return true;
}

// Under LiteralDeduction::Convert, arguments are considered in this order.
uint32_t getLiteralRank(Type type) {
    if (type == resolveLiteralType(type)) return 0;
    return type.hasFloatComponents() ? 1 : 2;
}

// Returns the index of the first argument that contradicts its parameter, or none.
std::optional<size_t> deduceFromCallArguments(FrontEnd& fe, TemplateArguments patterns, const CallDeduction& call,
                                              std::span<TemplateArgument> deduced) {
    const size_t explicitCount = call.explicitArguments ? call.explicitArguments->size() : 0;
    const bool convertsLiterals = call.literals == LiteralDeduction::Convert;
    for (uint32_t rank = 0; rank <= (convertsLiterals ? 2U : 0U); ++rank) {
        for (size_t i = 0; i < call.arguments.size(); ++i) {
            const DependentType* node = patterns[i].dependent;
            const Type type = call.arguments[i]->type;
            // A parameter that has nothing left to deduce takes its argument by implicit conversion.
            if (node == nullptr || node->deducibleParameters < getParameterBit(explicitCount)) continue;
            if (convertsLiterals && getLiteralRank(type) != rank) continue;
            if (rank != 0 && node->kind == DependentKind::Parameter && !deduced[node->index].type.isError()) continue;
            if (!deduceFromCallArgument(fe, patterns[i], rank != 0 ? resolveLiteralType(type) : type, deduced))
                return i;
        }
    }
    return std::nullopt;
}

// The parts of a function template's signature that are not in its pattern: the result, then the type of each template
// parameter, which is void unless it is a value parameter.
TemplateArguments parseSignatureTypes(FrontEnd& fe, const TemplateDecl& declaration) {
    const std::span<TemplateArgument> types =
        fe.arena.allocateArray<TemplateArgument>(declaration.parameters.size() + 1);
    const NonSfinaeScope hardErrors(fe);
    Substitution substitution(fe, declaration, Substitution::Part::Header, declaration.nameToken->loc);
    substitution.bindDependentParameters();
    types[0] = parseDependentSpecifiers(fe);
    types[0].isConst = false;
    for (size_t i = 0; i < declaration.parameters.size(); ++i) {
        fe.position = {declaration.parameters[i].valueType};
        types[i + 1] = fe.position.token != nullptr ? parseDependentSpecifiers(fe) : TemplateArgument{kVoid};
    }
    return types;
}

bool isFunctionAtLeastAsSpecialized(FrontEnd& fe, TemplateDecl& first, TemplateDecl& second, size_t parameterCount) {
    const TemplateArguments arguments = getPattern(fe, first).arguments.first(parameterCount);
    const TemplateArguments patterns = getPattern(fe, second).arguments.first(parameterCount);
    const std::span<TemplateArgument> deduced = padArguments(fe, second, {});
    if (!Deducer(fe, deduced).deduceAll(patterns, arguments)) return false;
    // A template parameter may stay without a value only if these function parameters do not use it.
    ParameterMask undeduced = 0;
    for (size_t i = 0; i < deduced.size(); ++i) undeduced |= deduced[i].type.isError() ? getParameterBit(i) : 0;
    return std::ranges::none_of(patterns, [&](const TemplateArgument& pattern) {
        return pattern.dependent != nullptr && (pattern.dependent->usedParameters & undeduced) != 0;
    });
}

// The arguments for the parameters of `partial` that make its argument list equal to `arguments`, or none.
std::optional<TemplateArguments> matchPartialSpecialization(FrontEnd& fe, const TemplateDecl& primary,
                                                            TemplateDecl& partial, TemplateArguments arguments,
                                                            SourceRange range) {
    const TemplateArguments patterns = getPattern(fe, partial, &primary).arguments;
    const std::span<TemplateArgument> deduced = padArguments(fe, partial, {});
    if (!Deducer(fe, deduced).deduceAll(patterns, arguments) || hasInvalidArgument(deduced)) return std::nullopt;
    const bool isDependent = hasDependentArgument(arguments);
    const auto hasNonDeducedContext = [](const TemplateArgument& pattern) {
        return pattern.dependent != nullptr && pattern.dependent->hasNonDeducedContext;
    };
    if (isDependent && std::ranges::none_of(patterns, hasNonDeducedContext)) return deduced;

    const bool matches = fe.templates.trySubstitution([&] {
        Substitution substitution(fe, partial, Substitution::Part::ArgumentList, range);
        if (!substitution.bindArguments(deduced)) return false;
        fe.position = {partial.argumentList};
        const TemplateArguments substituted =
            isDependent ? parseDependentArgumentList(fe) : parseTemplateArgumentList(fe);
        if (std::ranges::equal(substituted, arguments)) return true;
        const std::optional<TemplateArguments> complete = fe.templates.completeArguments(primary, substituted, range);
        return complete && std::ranges::equal(*complete, arguments);
    });
    return matches ? std::optional<TemplateArguments>(deduced) : std::nullopt;
}

bool isMoreSpecializedPartial(FrontEnd& fe, const TemplateDecl& primary, TemplateDecl& first, TemplateDecl& second,
                              SourceRange range) {
    return matchPartialSpecialization(fe, primary, second, getPattern(fe, first, &primary).arguments, range) &&
           !matchPartialSpecialization(fe, primary, first, getPattern(fe, second, &primary).arguments, range);
}

// [temp.class.spec]: a partial specialization with a parameter that is never deduced could never be selected.
void checkParametersDeducible(FrontEnd& fe, const TemplateDecl& partial, TemplateArguments patterns) {
    ParameterMask deducible = 0;
    for (const TemplateArgument& pattern : patterns)
        deducible |= pattern.dependent != nullptr ? pattern.dependent->deducibleParameters : 0;
    for (size_t i = 0; i < partial.parameters.size(); ++i) {
        if ((deducible & getParameterBit(i)) != 0) continue;
        fe.diags.warning(
            "unusable-partial-specialization", partial.parameters[i].loc,
            "template parameter {} cannot be deduced, so this partial specialization of '{}' is never used", i + 1,
            fe.getSpelling(partial.name));
    }
}

}  // namespace

const TemplatePattern& getPattern(FrontEnd& fe, TemplateDecl& declaration, const TemplateDecl* primary) {
    if (declaration.pattern) return *declaration.pattern;
    const SourceRange range = declaration.nameToken->loc;
    const NonSfinaeScope hardErrors(fe);
    Substitution substitution(
        fe, declaration, primary != nullptr ? Substitution::Part::ArgumentList : Substitution::Part::Header, range);
    substitution.bindDependentParameters();
    TemplatePattern pattern;
    try {
        fe.position = {primary != nullptr ? declaration.argumentList : declaration.afterName};
        if (primary == nullptr) {
            pattern = parseDependentFunctionParameters(fe);
        } else if (const auto complete =
                       fe.templates.completeArguments(*primary, parseDependentArgumentList(fe), range)) {
            pattern.arguments = *complete;
            checkParametersDeducible(fe, declaration, *complete);
        }
    } catch (const sema::SyntaxError&) {
        pattern.requiredCount = UINT32_MAX;  // The error is reported, and nothing matches the pattern.
    }
    return declaration.pattern.emplace(pattern);
}

bool isSameFunctionTemplate(FrontEnd& fe, TemplateDecl& first, TemplateDecl& second) {
    constexpr auto kKind = &TemplateParameter::kind;
    return std::ranges::equal(first.parameters, second.parameters, {}, kKind, kKind) &&
           std::ranges::equal(getPattern(fe, first).arguments, getPattern(fe, second).arguments) &&
           std::ranges::equal(parseSignatureTypes(fe, first), parseSignatureTypes(fe, second));
}

Function* deduceForCall(FrontEnd& fe, TemplateDecl& functionTemplate, const CallDeduction& call,
                        std::string* failureReason) {
    const auto fail = [&](auto describeFailure) -> Function* {
        if (failureReason != nullptr) *failureReason = describeFailure();
        return nullptr;
    };
    const TemplateArguments explicitArguments = call.explicitArguments.value_or(TemplateArguments{});
    if (const size_t expected = functionTemplate.parameters.size(); explicitArguments.size() > expected) {
        return fail([&] {
            return formatText("too many template arguments: expected {}, got {}", expected, explicitArguments.size());
        });
    }
    const TemplatePattern& pattern = getPattern(fe, functionTemplate);
    if (const size_t count = call.arguments.size(); count < pattern.requiredCount || count > pattern.arguments.size()) {
        return fail([&] {
            return formatText("wrong number of arguments: expected {}, got {}", pattern.arguments.size(), count);
        });
    }
    const std::span<TemplateArgument> deduced = padArguments(fe, functionTemplate, explicitArguments);
    if (const std::optional<size_t> index = deduceFromCallArguments(fe, pattern.arguments, call, deduced)) {
        return fail([&] {
            return formatText("template argument deduction fails for argument {} of type '{}'", *index + 1,
                              fe.getTypeName(call.arguments[*index]->type));
        });
    }
    for (TemplateArgument& argument : deduced) argument.type = resolveLiteralType(argument.type);
    return fe.templates.getFunctionSpecialization(functionTemplate, deduced, failureReason);
}

Function* deduceForSignature(FrontEnd& fe, TemplateDecl& functionTemplate, TemplateArguments explicitArguments,
                             const Function& function) {
    const std::span<const ParameterDecl> parameters = getFunctionDecl(&function).parameters;
    const TemplateArguments patterns = getPattern(fe, functionTemplate).arguments;
    if (explicitArguments.size() > functionTemplate.parameters.size() || patterns.size() != parameters.size())
        return nullptr;
    const std::span<TemplateArgument> deduced = padArguments(fe, functionTemplate, explicitArguments);
    const auto deduceFrom = [&](const TemplateArgument& pattern, Type type) {
        return pattern.dependent == nullptr ||
               pattern.dependent->deducibleParameters < getParameterBit(explicitArguments.size()) ||
               Deducer(fe, deduced).deduce(pattern, {type});
    };
    if (!std::ranges::equal(patterns, parameters, deduceFrom, {}, &ParameterDecl::type)) return nullptr;
    if (hasInvalidArgument(deduced) && !deduceFrom(parseSignatureTypes(fe, functionTemplate)[0], function.returnType))
        return nullptr;
    Function* instance = fe.templates.getFunctionSpecialization(functionTemplate, deduced, nullptr);
    const bool matches = instance != nullptr && instance->returnType == function.returnType &&
                         haveSameParameters(getFunctionDecl(instance), getFunctionDecl(&function));
    return matches ? instance : nullptr;
}

bool isMoreSpecializedFunction(FrontEnd& fe, TemplateDecl& first, TemplateDecl& second, size_t parameterCount) {
    return isFunctionAtLeastAsSpecialized(fe, first, second, parameterCount) &&
           !isFunctionAtLeastAsSpecialized(fe, second, first, parameterCount);
}

void selectSpecialization(FrontEnd& fe, TemplateInstance& instance, SourceRange range) {
    TemplateDecl& primary = *instance.primary;
    TemplateDecl* best = &primary;
    TemplateArguments bestArguments = instance.arguments;
    List<TemplateDecl*> matches;
    for (TemplateDecl* partial : primary.partialSpecializations.span()) {
        const auto deduced = matchPartialSpecialization(fe, primary, *partial, instance.arguments, range);
        if (!deduced) continue;
        matches.push(fe.arena, partial);
        if (best != &primary && !isMoreSpecializedPartial(fe, primary, *partial, *best, range)) continue;
        best = partial;
        bestArguments = *deduced;
    }
    instance.source = best;
    instance.sourceArguments = bestArguments;
    const auto isWorse = [&](TemplateDecl* other) {
        return other == best || isMoreSpecializedPartial(fe, primary, *best, *other, range);
    };
    if (std::ranges::all_of(matches, isWorse)) return;
    fe.diags.error(range, "ambiguous partial specializations of '{}'",
                   formatSpecialization(fe, primary, instance.arguments));
    for (const TemplateDecl* match : matches)
        fe.diags.note(match->nameToken->loc, "this partial specialization matches");
}

}  // namespace shadercook::hlsl
