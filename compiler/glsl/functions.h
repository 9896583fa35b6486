// Parses function prototypes and definitions.
#pragma once

#include "glsl/attributes.h"
#include "glsl/type_specifiers.h"

namespace shadercook::glsl {

// Parses from the function's name to the end of the prototype or body.
void parseFunction(Parser& p, DeclaredQualifiers& qualifiers, const TypeSpecifier& result,
                   FunctionAttributes leadingAttributes);

}  // namespace shadercook::glsl
