// Finds the global variables that reachable code references.
#pragma once

#include "tree/context.h"
#include "tree/tree.h"

namespace shadercook {

// Indexed by the merged variable's id. Follows calls, and skips the dead branch of a constant `if`.
std::span<const bool> findReachableVariables(Context& context, const Program& program);

}  // namespace shadercook
