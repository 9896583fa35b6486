#include "cook/cli/commands.h"
#include "cook/dropin/dropin.h"
#include "cook/platform/files.h"
#include "cook/platform/process.h"
#include "support/paths.h"

int main(int argc, char** argv) {
    using namespace shadercook;
    platform::handleInterrupts();
    const std::vector<std::string> arguments = platform::getProgramArguments(argc, argv);
    if (arguments.empty()) return cli::kExitUsageError;
    const std::span<const std::string> args = std::span(arguments).subspan(1);

    const std::string program = platform::fromNativePath(arguments[0]);
    if (dropin::isToolName(getFileStem(program))) return dropin::runTool(getFileStem(program), args);
    if (!args.empty() && dropin::isToolName(args[0])) return dropin::runTool(args[0], args.subspan(1));
    return cli::runCommand(cli::parseCommandLine(args));
}
