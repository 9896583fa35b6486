// Overload resolution for user functions: sema's ranking of conversions, then the tie-breakers of C++.
#pragma once

#include "hlsl/deduction.h"

namespace shadercook::hlsl {

// The candidate for `function` without its `this`.
sema::OverloadCandidate makeCandidate(FrontEnd& fe, Function* function);
// The functions of `overloads`, and the specialization of each of its templates that `call` deduces.
std::span<const sema::OverloadCandidate> collectCandidates(FrontEnd& fe, const Symbol& overloads,
                                                           const CallDeduction& call);
// The best viable function, or null if none is viable or the call is ambiguous.
Function* selectBestCandidate(FrontEnd& fe, std::span<const sema::OverloadCandidate> candidates, Exprs arguments);
// The non-method of `overloads` whose parameter types equal those of `arguments`, if no other can tie with it.
Function* findExactMatch(FrontEnd& fe, const Symbol& overloads, Exprs arguments);
// Selects among `overloads`, or reports why that fails and returns null. Replaces a mesh shader output among the
// arguments of `call` with its proxy array if that is needed.
Function* resolveOverload(FrontEnd& fe, sema::UnresolvedCall& call, const Symbol& overloads,
                          std::optional<TemplateArguments> explicitArguments);

}  // namespace shadercook::hlsl
