// The `showVariant` command: dumps one variant after a chosen compiler phase.
#pragma once

#include "cook/batch/request.h"

namespace shadercook::batch {

enum class DumpKind : uint8_t { Disassembly, Preprocessed, Tree, Ir, Reflection };

struct ShowRequest {
    BuildOptions buildOptions;
    std::string shader;
    std::vector<std::string> options;  // NAME=VALUE; the first matching variant is shown
    DumpKind dumpKind = DumpKind::Disassembly;
};

// Prints the diagnostics, and returns the dump unless there was an error.
std::optional<std::string> showVariant(ShowRequest request);

}  // namespace shadercook::batch
