// Unevaluated operands: sizeof and decltype. A call in one is type-checked, but neither emitted nor instantiated.
#pragma once

#include "hlsl/decl.h"

namespace shadercook::hlsl {

// The last variable, field or call in an unevaluated operand. decltype needs qualifiers that an Expr does not keep.
struct UnevaluatedOperand {
    const Expr* expr = nullptr;
    const Token* end = nullptr;  // The token after a name, since decltype((name)) differs; null for a call
    bool isConst = false;
    bool isReference = false;
};

// Each starts after its keyword.
Expr* parseSizeof(FrontEnd& fe, SourceLoc keywordLoc);
TypeSpec parseDecltype(FrontEnd& fe);

}  // namespace shadercook::hlsl
