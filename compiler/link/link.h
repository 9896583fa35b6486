// The linker: merges the translation units of one stage into a Program.
//
// It matches functions by signature, blocks by block name and other globals by name. It merges the execution modes,
// sizes implicitly sized arrays, and rejects recursion and undefined functions. It then assigns the missing bindings
// and locations in declaration order, and checks that locations do not overlap.
#pragma once

#include "tree/context.h"
#include "tree/tree.h"

namespace shadercook {

// The result is valid only if no error was reported.
Program link(Context& context, std::span<const TranslationUnit* const> units);

}  // namespace shadercook
