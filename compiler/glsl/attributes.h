// Parses [[attributes]] on statements and functions.
#pragma once

#include "glsl/parser.h"

namespace shadercook::glsl {

struct FunctionAttributes {
    SourceLoc loc = SourceLoc::None;  // Of the last attribute; None if there is none
    bool dontInline = false;
};

// Parses any attributes before or after a function's signature, and adds their execution modes to the stage.
FunctionAttributes parseFunctionAttributes(Parser& p);

}  // namespace shadercook::glsl
