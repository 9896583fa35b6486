// Compiles one test shader and checks the expectations in its comments.
#pragma once

#include <string>
#include <vector>

#include "shadercook/compiler.h"

namespace shadercook::test {

// Returns a message for each unmet expectation, and with `showsListings` also one for each listing.
std::vector<std::string> checkShader(Compiler& compiler, FileReader& files, const std::string& path,
                                     bool showsListings = false);

}  // namespace shadercook::test
