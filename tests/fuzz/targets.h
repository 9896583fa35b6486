// The fuzz targets: properties that must hold for arbitrary bytes. A crash violates each of them.
#pragma once

#include <string>
#include <string_view>

namespace shadercook::fuzz {

struct Target {
    std::string_view name;
    bool isText;
    // Returns how `bytes` violate the property, or an empty string.
    std::string (*check)(std::string_view bytes);
};

// Returns null if no target is named `name`.
const Target* findTarget(std::string_view name);

std::string checkPreprocessor(std::string_view text);
std::string checkGlsl(std::string_view text);
std::string checkHlsl(std::string_view text);
std::string checkToml(std::string_view text);
std::string checkShaderMake(std::string_view text);
std::string checkArchive(std::string_view bytes);
std::string checkState(std::string_view bytes);

}  // namespace shadercook::fuzz
