// Checks explicit member offsets against the layout rule of their block, and finds the optional Vulkan layout features
// that a program asks for, which are the only ones that the validator may assume.
#pragma once

#include "shadercook/compiler.h"
#include "tree/context.h"
#include "tree/tree.h"

namespace shadercook {

// Runs after the module is written, when every struct that it stores in a buffer has been laid out.
LayoutFeatures checkBlockLayouts(Context& context, const Program& program);

}  // namespace shadercook
