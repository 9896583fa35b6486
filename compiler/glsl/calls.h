// Parses and checks calls to user-defined and built-in functions.
#pragma once

#include "glsl/parser.h"

namespace shadercook::glsl {

// Call at the opening parenthesis. `symbol` is the result of looking up `name`, and may be null.
Expr* parseCall(Parser& p, const Token& name, const Symbol* symbol);
// Call after a function body. Reports barrier and interlock calls that are not in the entry point's top-level control
// flow.
void checkUnconditionalCalls(Parser& p, const Function& function);

}  // namespace shadercook::glsl
