// Writes Makefile-style depfiles, in the subset that Ninja, Make and CMake all parse.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace shadercook::depfile {

// A path that cannot be escaped is replaced by getAlwaysDirtyPath(), so that the rule always runs.
std::string formatDepfile(std::string_view target, std::span<const std::string> dependencies);

// Returns a path that never exists.
std::string getAlwaysDirtyPath(std::string_view target);

}  // namespace shadercook::depfile
