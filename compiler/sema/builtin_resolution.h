// Overload resolution among the table rows of one built-in function.
//
// Each row yields at most one candidate, because its generic type is deduced from the arguments.
#pragma once

#include "builtins/builtin.h"
#include "sema/sema.h"

namespace shadercook::sema {

using BuiltinRows = std::span<const builtins::Builtin* const>;

// `features` is null for HLSL.
Expr* callBuiltin(Sema& sema, const FeatureSet* features, BuiltinRows rows, const UnresolvedCall& call,
                  std::span<const OverloadCandidate> userOverloads = {});

// Instantiates the row's signature for `arguments`, which need not match it. Returns false if no signature applies.
bool deduceSignature(Sema& sema, const FeatureSet* features, const builtins::Builtin& row, Exprs arguments,
                     builtins::Signature& signature);

}  // namespace shadercook::sema
