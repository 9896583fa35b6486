#include "cook/dropin/dropin.h"

#include "cook/dropin/argument_parser.h"
#include "cook/platform/process.h"
#include "support/text.h"

namespace shadercook::dropin {

namespace {

using ParseFunction = Invocation (*)(std::span<const std::string>);

ParseFunction findParseFunction(std::string_view tool) {
    if (tool == "glslc") return parseGlslcArguments;
    if (tool == "glslang" || tool == "glslangValidator") return parseGlslangArguments;
    return tool == "dxc" ? parseDxcArguments : nullptr;
}

}  // namespace

bool isToolName(std::string_view name) { return findParseFunction(name) != nullptr; }

int runTool(std::string_view tool, std::span<const std::string> args) {
    try {
        const std::vector<std::string> expanded = expandArguments(args);
        Invocation invocation = findParseFunction(tool)(expanded);
        return executeInvocation(invocation) ? 0 : 1;
    } catch (const PrintAndExit& request) {
        return platform::writeStream(platform::Stream::Output, request.text) ? 1 : 0;
    } catch (const UsageError& error) {
        platform::writeStream(platform::Stream::Error, formatText("{}: error: {}\n", tool, error.message));
        return 1;
    }
}

}  // namespace shadercook::dropin
