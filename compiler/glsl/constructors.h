// Parses and checks constructors, which are also GLSL's explicit conversions.
#pragma once

#include "glsl/parser.h"

namespace shadercook::glsl {

// Call at the type name.
Expr* parseConstructor(Parser& p);
// Parses `(type) value`. Returns null, with no token consumed, if the parenthesis does not start a cast.
Expr* parseExplicitCast(Parser& p);

}  // namespace shadercook::glsl
