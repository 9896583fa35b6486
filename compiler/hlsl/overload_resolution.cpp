#include "hlsl/overload_resolution.h"

#include <algorithm>

#include "hlsl/conversions.h"
#include "hlsl/front_end.h"
#include "hlsl/overloads.h"

namespace shadercook::hlsl {

using sema::OverloadCandidate;

namespace {

// An `out` or `inout` parameter of a base type binds to that subobject, so it ranks like an `in` parameter.
OverloadCandidate adjustForDerivedArguments(FrontEnd& fe, OverloadCandidate candidate, Exprs arguments) {
    for (size_t i = 0; i < std::min(arguments.size(), candidate.parameters.size()); ++i) {
        const Parameter& parameter = candidate.parameters[i];
        if (parameter.mode == ParameterMode::In || !derivesFrom(fe, arguments[i]->type, parameter.type)) continue;
        const std::span<Parameter> parameters = fe.arena.copy(candidate.parameters);
        parameters[i].mode = ParameterMode::In;
        candidate.parameters = parameters;
    }
    return candidate;
}

// For two candidates whose conversions rank equally.
bool winsTieBreak(FrontEnd& fe, const FunctionDecl& first, const FunctionDecl& second, size_t argumentCount) {
    if (first.instance == nullptr || second.instance == nullptr) return second.instance != nullptr;
    TemplateDecl& firstTemplate = *first.instance->primary;
    TemplateDecl& secondTemplate = *second.instance->primary;
    if (isMoreSpecializedFunction(fe, firstTemplate, secondTemplate, argumentCount)) return true;
    // A member template hides an equivalent one that a using-declaration imports from a base.
    return firstTemplate.owner != nullptr && secondTemplate.owner != nullptr &&
           derivesFrom(fe, firstTemplate.owner->type, secondTemplate.owner->type) &&
           !isMoreSpecializedFunction(fe, secondTemplate, firstTemplate, argumentCount);
}

// Equal total costs are not enough for a tie-break: no argument may convert better for either candidate.
bool haveEqualConversions(FrontEnd& fe, const OverloadCandidate& first, const OverloadCandidate& second,
                          Exprs arguments) {
    for (size_t i = 0; i < arguments.size(); ++i) {
        const std::array pair{OverloadCandidate{first.parameters.subspan(i, 1), kVoid},
                              OverloadCandidate{second.parameters.subspan(i, 1), kVoid}};
        if (fe.findBestCandidate(pair, arguments.subspan(i, 1)) != nullptr) return false;
    }
    return true;
}

bool isBetterCandidate(FrontEnd& fe, const OverloadCandidate& first, const OverloadCandidate& second, Exprs arguments) {
    const std::array pair{first, second};
    if (const OverloadCandidate* better = fe.findBestCandidate(pair, arguments)) return better == pair.data();
    return haveEqualConversions(fe, first, second, arguments) &&
           winsTieBreak(fe, getFunctionDecl(first.function), getFunctionDecl(second.function), arguments.size());
}

bool isViableCandidate(FrontEnd& fe, const OverloadCandidate& candidate, Exprs arguments) {
    return fe.findBestCandidate({&candidate, 1}, arguments) != nullptr;
}

void reportIgnoredTemplates(FrontEnd& fe, const Symbol& overloads, const CallDeduction& call) {
    constexpr size_t kMaxNotes = 8;
    size_t noteCount = 0;
    forEachTemplate(overloads, [&](TemplateDecl* candidate) {
        std::string reason;
        if (noteCount == kMaxNotes || deduceForCall(fe, *candidate, call, &reason) != nullptr) return;
        fe.diags.note(candidate->nameToken->loc, "candidate template ignored: {}", reason);
        ++noteCount;
    });
}

}  // namespace

OverloadCandidate makeCandidate(FrontEnd& fe, Function* function) {
    OverloadCandidate candidate = fe.makeCandidate(function);
    const FunctionDecl& functionDecl = getFunctionDecl(function);
    if (functionDecl.owner != nullptr) candidate.parameters = candidate.parameters.subspan(1);
    const size_t count = functionDecl.parameters.size();
    while (candidate.optionalCount < count &&
           functionDecl.parameters[count - 1 - candidate.optionalCount].hasDefaultArgument())
        ++candidate.optionalCount;
    return candidate;
}

std::span<const OverloadCandidate> collectCandidates(FrontEnd& fe, const Symbol& overloads, const CallDeduction& call) {
    List<OverloadCandidate> candidates;
    if (!call.explicitArguments)
        forEachFunction(overloads, [&](Function* function) { candidates.push(fe.arena, makeCandidate(fe, function)); });
    forEachTemplate(overloads, [&](TemplateDecl* functionTemplate) {
        if (Function* instance = deduceForCall(fe, *functionTemplate, call))
            candidates.push(fe.arena, makeCandidate(fe, instance));
    });
    return candidates.span();
}

Function* selectBestCandidate(FrontEnd& fe, std::span<const OverloadCandidate> candidates, Exprs arguments) {
    List<OverloadCandidate> viable;
    size_t best = 0;
    for (const OverloadCandidate& original : candidates) {
        const OverloadCandidate candidate = adjustForDerivedArguments(fe, original, arguments);
        if (!isViableCandidate(fe, candidate, arguments)) continue;
        if (!viable.empty() && isBetterCandidate(fe, candidate, viable[best], arguments)) best = viable.size();
        viable.push(fe.arena, candidate);
    }
    for (size_t i = 0; i < viable.size(); ++i) {
        if (i != best && !isBetterCandidate(fe, viable[best], viable[i], arguments)) return nullptr;
    }
    return viable.empty() ? nullptr : viable[best].function;
}

Function* findExactMatch(FrontEnd& fe, const Symbol& overloads, Exprs arguments) {
    Function* exact = fe.findExactOverload(overloads.functions, arguments);
    if (exact == nullptr || exact->isMethod) return nullptr;
    if (fe.getHlslOptions().glslangConventions)
        return exact;  // glslang prefers it to a function with default arguments.
    if (overloads.frontEndData != nullptr) return nullptr;
    for (const Function* other = overloads.functions; other != nullptr; other = other->nextOverload) {
        const std::span<const ParameterDecl> parameters = getFunctionDecl(other).parameters;
        if (parameters.size() > arguments.size() && parameters[arguments.size()].hasDefaultArgument()) return nullptr;
    }
    return exact;
}

Function* resolveOverload(FrontEnd& fe, sema::UnresolvedCall& call, const Symbol& overloads,
                          std::optional<TemplateArguments> explicitArguments) {
    if (Function* exact = explicitArguments ? nullptr : findExactMatch(fe, overloads, call.arguments)) return exact;
    if (std::ranges::any_of(call.arguments, &Expr::isError) ||
        (explicitArguments && hasInvalidArgument(*explicitArguments)))
        return nullptr;
    CallDeduction deduction{explicitArguments, call.arguments};
    std::span<const OverloadCandidate> candidates = collectCandidates(fe, overloads, deduction);
    if (Function* best = selectBestCandidate(fe, candidates, call.arguments)) return best;
    if (const Exprs proxies = fe.meshArguments.substituteProxies(call.arguments); !proxies.empty()) {
        call.arguments = proxies;
        return resolveOverload(fe, call, overloads, explicitArguments);
    }

    // As an extension, a call that DXC rejects only because of a literal's type is accepted: f(T, T) takes (1.5f, 2).
    const auto isViable = [&](const OverloadCandidate& candidate) {
        return isViableCandidate(fe, candidate, call.arguments);
    };
    const bool isAmbiguous = std::ranges::any_of(candidates, isViable);
    const bool explainsTemplates = !isAmbiguous && !fe.templates.isSfinaeContext() && hasTemplates(overloads);
    if (explainsTemplates) {
        deduction.literals = LiteralDeduction::Convert;
        candidates = collectCandidates(fe, overloads, deduction);
        if (Function* best = selectBestCandidate(fe, candidates, call.arguments)) return best;
    }
    const uint32_t errorCount = fe.diags.getErrorCount();
    fe.reportNoMatch(call, candidates);
    if (explainsTemplates && fe.diags.getErrorCount() != errorCount) reportIgnoredTemplates(fe, overloads, deduction);
    return nullptr;
}

}  // namespace shadercook::hlsl
