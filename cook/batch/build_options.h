// Resolves and applies BuildOptions, and formats them back into a command line for diagnostics.
#pragma once

#include "cook/batch/request.h"
#include "manifests/load.h"

namespace shadercook::batch {

// These return absolute paths, with the symbolic links in directories resolved.
std::string resolveDirectory(const std::string& directory);
std::string resolveParentDirectory(const std::string& path);
void resolveInputPaths(BuildOptions& buildOptions);

manifests::Manifest loadManifests(const BuildOptions& buildOptions, manifests::FileSystem& files);

// Returns `path` relative to the working directory if it is below it.
std::string getDisplayPath(std::string_view path);
// "lit SHADOWS=true TAPS=4"
std::string formatVariantName(const manifests::Shader& shader, uint32_t variant);
// Returns the command that compiles this one variant, quoted for a POSIX shell.
std::string formatShowCommand(const BuildOptions& buildOptions, const manifests::Shader& shader, uint32_t variant);

}  // namespace shadercook::batch
