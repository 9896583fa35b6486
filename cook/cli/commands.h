// Dispatches a parsed command line to its command, and reports fatal errors.
#pragma once

#include "cook/cli/command_line.h"

namespace shadercook::cli {

// Returns the exit status.
int runCommand(const CommandLine& commandLine);

}  // namespace shadercook::cli
