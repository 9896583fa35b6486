// Checks the Vulkan rules that can be decided only after inlining and constant folding.
#pragma once

#include "ir/module.h"

namespace shadercook::spirv {

void checkInstruction(const ir::Module& module, const ir::Inst& inst, const ir::OpcodeInfo& info);

}  // namespace shadercook::spirv
