// Lowers a linked Program to IR.
//
// Reports an error for what SPIR-V cannot express. The result is valid SPIR-V unless it sets needsLegalization.
#pragma once

#include "ir/module.h"

namespace shadercook {

void lowerProgram(Context& context, const Program& program, ir::Module& module);

}  // namespace shadercook
