// Template argument deduction and partial ordering, by the rules of C++.
#pragma once

#include "hlsl/templates.h"

namespace shadercook::hlsl {

// The pattern of a function template, or of a partial specialization of `primary`. Parses it on first use.
const TemplatePattern& getPattern(FrontEnd& fe, Template& declaration, const Template* primary = nullptr);
// Whether two declarations of function templates declare the same template.
bool isSameFunctionTemplate(FrontEnd& fe, Template& first, Template& second);

enum class LiteralDeduction : uint8_t {
    Exact,    // As in DXC, the type of an unsuffixed literal conflicts with every other type.
    Convert,  // Such a literal deduces a parameter only if no other argument does.
};

struct CallDeduction {
    std::optional<TemplateArguments> explicitArguments;
    Exprs arguments;
    LiteralDeduction literals = LiteralDeduction::Exact;
};

// The specialization of `functionTemplate` for a call. Returns null if deduction or substitution fails, and describes
// the failure in `failureReason` unless that is null.
Function* deduceForCall(FrontEnd& fe, Template& functionTemplate, const CallDeduction& call,
                        std::string* failureReason = nullptr);
// The specialization of `functionTemplate` that has the signature of `function`, or null.
Function* deduceForSignature(FrontEnd& fe, Template& functionTemplate, TemplateArguments explicitArguments,
                             const Function& function);
// Whether partial ordering prefers `first` to `second`, considering their first `parameterCount` function parameters.
bool isMoreSpecializedFunction(FrontEnd& fe, Template& first, Template& second, size_t parameterCount);

// Sets the `source` and `sourceArguments` of `instance`. Reports ambiguous partial specializations.
void selectSpecialization(FrontEnd& fe, TemplateInstance& instance, SourceRange range);

}  // namespace shadercook::hlsl
