// Prints the typed tree, one node per line, for `glslang -i` and for tests.
#pragma once

#include <string>

#include "source/source_map.h"
#include "tree/context.h"
#include "tree/tree.h"

namespace shadercook {

// Prints each translation unit as parsed, then the linked program.
std::string printTrees(Context& context, const SourceMap& sources, const Program& program);

}  // namespace shadercook
