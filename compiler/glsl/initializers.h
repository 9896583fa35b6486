// Parses initializers: expressions and brace-enclosed lists.
#pragma once

#include "glsl/parser.h"

namespace shadercook::glsl {

// The result has the type `expected`, with each omitted array size deduced from the initializer.
Expr* parseInitializer(Parser& p, Type expected);
// Constructs an array or struct from one value for each element or member.
Expr* constructAggregate(Parser& p, Type type, Exprs parts, SourceRange range);

}  // namespace shadercook::glsl
