// Reachability in a module's data-flow graph, which propagates `precise` backward and NonUniform forward.
//
// The analysis is flow-insensitive and treats a variable as one node, so it may mark too much but never too little.
#pragma once

#include "ir/module.h"

namespace shadercook::ir {

// For each instruction, whether its result may contribute to one of `roots`. Without `crossesCalls`, a call depends on
// its arguments and on nothing in the callee.
std::span<const bool> findContributors(const Module& module, Values roots, bool crossesCalls);

// For each instruction, whether its result may depend on a kNonUniform.
std::span<const bool> findNonUniformValues(const Module& module);

}  // namespace shadercook::ir
