// The `formatReport` command: variants, compile time and size per shader, and the options that have no effect.
#pragma once

#include <string>

namespace shadercook::batch {

// `path` is a cook's archive or its output directory. Throws FileError.
std::string formatReport(const std::string& path);

}  // namespace shadercook::batch
