// Command-line parsing. Only command_line.cpp includes CLI11.
#pragma once

#include <span>

#include "cook/batch/request.h"
#include "cook/batch/show.h"

namespace shadercook::cli {

inline constexpr int kExitSuccess = 0;
inline constexpr int kExitFailure = 1;
inline constexpr int kExitUsageError = 2;

enum class Command : uint8_t { Cook, Merge, List, Extract, Verify, Ship, Show, Report, Header, Embed };

struct CommandLine {
    std::optional<Command> command;  // Unset: print `message` and exit with `status`
    std::string message;
    int status = kExitSuccess;

    batch::Request cook;
    bool watch = false;
    batch::ShowRequest show;

    // For the commands that work on archives.
    std::vector<std::string> archives;
    std::vector<std::string> names;
    std::string output;
    unsigned jobs = 0;  // 0: one for each processor
    bool json = false;
    bool reflection = false;
    bool keepsDebugInfo = false;
};

// `args` excludes the program name.
CommandLine parseCommandLine(std::span<const std::string> args);

}  // namespace shadercook::cli
