// Looks up, resolves and expands calls to the built-in functions of either language.
#pragma once

#include "builtins/features.h"
#include "sema/sema.h"

namespace shadercook::sema {

// Each front end has one, whose lookup cache persists between jobs.
class BuiltinCalls {
public:
    // `features` is null for HLSL, which has every intrinsic in every version.
    BuiltinCalls(Sema& sema, const FeatureSet* features);
    ~BuiltinCalls();

    // Whether any version or extension has a function with that name.
    bool exists(Name name);
    // Whether the unit's version and extensions include such a function.
    bool isAvailable(Name name);
    // Resolves the call among the built-ins and `userOverloads`, and checks stages, features and constant arguments.
    Expr* checkCall(const UnresolvedCall& call, std::span<const OverloadCandidate> userOverloads = {});
    void addTypoCandidates(TypoCorrector& corrector) const;

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace shadercook::sema
