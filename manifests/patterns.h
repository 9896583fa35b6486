// Glob matching: `?` is any character, `*` any sequence within a name, and `**` any sequence of directories.
#pragma once

#include "manifests/load.h"

namespace shadercook::manifests {

// Returns the sorted matches, with the pattern's own prefix. Wildcards skip names that start with a dot and CMake build
// directories, and `**` skips links. A pattern without a wildcard is returned even if the file is missing.
std::vector<std::string> matchPattern(const std::string& directory, std::string_view pattern, FileSystem& files);

}  // namespace shadercook::manifests
