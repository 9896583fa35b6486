// Dependent types and values: the structure of what a template declaration writes in terms of its parameters.
//
// Deduction, partial ordering and the matching of redeclarations work on these trees. Nodes are uniqued, aliases are
// expanded, default arguments are filled in and parameters are identified by index, so equivalence is equality. There
// is no substitution on trees: the tokens are parsed again with the parameters bound, possibly to dependent arguments.
#pragma once

#include "hlsl/decl.h"
#include "support/index_set.h"

namespace shadercook::hlsl {

enum class DependentKind : uint8_t {
    Parameter,       // The template parameter number `index`
    Array,           // Operands: the element, and the length unless it is omitted
    Specialization,  // Operands: the template, then its arguments
    Builtin,         // A specialization of the built-in template `name`. Operands: its arguments
    // Non-deduced contexts
    Member,      // `name`. Operands: its dependent qualifier if it has one, then its template arguments
    Expression,  // Operands: its names and other tokens, in source order
    Token,       // In an Expression: a token of kind `index` and spelling `name`
};

// A set of template parameter indices. The last bit stands for all indices from 63 up.
using ParameterMask = uint64_t;
constexpr ParameterMask getParameterBit(size_t index) { return ParameterMask{1} << (index < 63 ? index : 63); }

struct DependentType {
    DependentKind kind = DependentKind::Parameter;
    uint32_t index = 0;
    Name name = Name::None;
    TemplateArguments operands{};

    // Computed by DependentTypeTable
    ParameterMask usedParameters = 0;
    ParameterMask deducibleParameters = 0;
    bool hasNonDeducedContext = false;
    uint32_t depth = 0;

    // The last successful match of this node. Aliases share nodes, so a traversal without it is exponential.
    mutable uint32_t lastDeductionId = 0;
    mutable TemplateArgument lastMatch{};

    bool isNonDeduced() const { return kind >= DependentKind::Member; }
};

class DependentTypeTable {
public:
    void clear();
    // The unique node with the kind, index, name and operands of `node`.
    TemplateArgument getOrCreate(FrontEnd& fe, DependentType node);
    uint32_t allocateDeductionId() { return ++deductionCount_; }

private:
    std::vector<const DependentType*> nodes_;
    IndexSet index_;
    uint32_t deductionCount_ = 0;
};

uint32_t hashTemplateArguments(uint32_t seed, TemplateArguments arguments);

// The declaration of a template parameter that is bound to a dependent argument.
struct DependentBinding {
    TemplateArgument argument;
    bool isType;
    bool isTemplate;
};

// What deduction matches: the arguments of a partial specialization, or the parameter types of a function template.
struct TemplatePattern {
    TemplateArguments arguments{};
    uint32_t requiredCount = 0;  // The function parameters without a default argument
};

// ---- Syntax (dependent_syntax.cpp)
// Each parses a construct that may name parameters bound to dependent arguments. What names none is parsed as usual.
TemplateArgument parseDependentArgument(FrontEnd& fe);
TemplateArguments parseDependentArgumentList(FrontEnd& fe);
// Skips attributes, and stops before a declarator or array bounds.
TemplateArgument parseDependentSpecifiers(FrontEnd& fe);
TemplatePattern parseDependentFunctionParameters(FrontEnd& fe);

}  // namespace shadercook::hlsl
