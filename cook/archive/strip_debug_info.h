// Removes source text and debugger information from the modules of an archive, before `ship` or `embed` publishes it.
//
// A module that has either loses all of its debug instructions, names and file paths included. Any other module is kept
// byte for byte. Non-semantic instructions of other sets, such as debugPrintfEXT, are kept with their strings.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shadercook/archive.h"

namespace shadercook::packing {

// Returns the bytes of an uncompressed archive with the same interface, or nullopt if no module would change.
// Throws ArchiveError.
std::optional<std::string> stripDebugInfo(const Archive& archive);

// Returns the words of `index` with other module records, one for each of its own, and another dictionary.
std::vector<uint32_t> replaceModuleTable(const format::Index& index, std::span<const format::StoredModule> modules,
                                         std::string_view dictionary);

}  // namespace shadercook::packing
