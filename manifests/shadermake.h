// Parses ShaderMake .cfg files: one shader per line, with {a,b} for permutations.
#pragma once

#include "manifests/settings.h"

namespace shadercook::manifests {

// Settings that `inherited` does not specify take ShaderMake's defaults. #ifdef sees the macros in `commandLine`.
std::vector<Settings> readShaderMakeConfig(Manifest& manifest, uint32_t file, Settings inherited,
                                           std::span<const Macro> commandLine);

}  // namespace shadercook::manifests
