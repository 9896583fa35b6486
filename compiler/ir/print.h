// Prints the IR as text, for tests and for `shadercook show`.
#pragma once

#include <string>

#include "ir/module.h"

namespace shadercook::ir {

std::string printModule(const Module& module);

}  // namespace shadercook::ir
