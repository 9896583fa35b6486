// The linker's passes, in the order in which they run.
#pragma once

#include "tree/context.h"
#include "tree/tree.h"

namespace shadercook::linking {

// Fills Program::entryPoints, each with the stage layout merged from all units.
void mergeEntryPoints(Context& context, Program& program);
// Fills Program::globals with merged copies, which later passes may modify.
void mergeGlobals(Context& context, Program& program);
// Fills Program::functions with the reachable functions, callees first.
void resolveCalls(Context& context, Program& program);
void completeStageLayouts(Context& context, Program& program);
void sizeArrays(Context& context, Program& program);
void completeTransformFeedback(Context& context, Program& program);
void assignBindings(Context& context, Program& program);
void assignLocations(Context& context, Program& program);

// Returns the name by which units match a global: the block name of a block, else the variable's name.
Name getLinkName(const TypeTable& types, const Variable& variable);

}  // namespace shadercook::linking
