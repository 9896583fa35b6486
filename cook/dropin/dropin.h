// The drop-in command lines: glslc, glslang and dxc, implemented with shadercook's compiler.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace shadercook::dropin {

// Returns whether `name` is "glslc", "glslang", "glslangValidator" or "dxc".
bool isToolName(std::string_view name);

// `args` excludes the tool's name. Returns the exit status, 0 or 1.
int runTool(std::string_view tool, std::span<const std::string> args);

}  // namespace shadercook::dropin
