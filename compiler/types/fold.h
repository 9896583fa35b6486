// Constant folding of SPIR-V instructions, shared by the front ends and the optimizer.
#pragma once

#include "types/constants.h"

namespace shadercook {

// Folds a side-effect-free core or GLSL.std.450 instruction. Returns ConstId::None if there is no rule for `opcode`.
// An undefined result, such as that of a division by zero, is a fixed value and never traps.
ConstId foldInstruction(ConstantPool& constants, Opcode opcode, Type result, std::span<const ConstId> operands);

}  // namespace shadercook
