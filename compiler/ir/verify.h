// The IR verifier: checks nesting, marker links, terminators, phi edges, dominance, and load and store types.
#pragma once

#include <string>

#include "ir/module.h"

namespace shadercook::ir {

// Returns the first violation, or an empty string.
std::string findViolation(const Module& module);

// Unless NDEBUG is defined, prints an invalid module and aborts.
void verifyAfter(std::string_view step, const Module& module);

}  // namespace shadercook::ir
