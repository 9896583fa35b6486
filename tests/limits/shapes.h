// Programs that scale in one dimension to any size. Like a random program, each has one body for both languages.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "shadercook/options.h"

namespace shadercook::test {

enum class Growth : uint8_t {
    Linear,       // Compiles at any size, with linear work
    Nested,       // Compiles when small, and may exceed a nesting limit
    Exponential,  // Expands exponentially, so it compiles when tiny and may exceed a size limit
};

// In `declarations` and `statements`, text between backquotes is repeated `size` times, with $ counting from 0 and @
// from 1. Elsewhere @ is the size. The statements start with `uint x = 1u` and `uint y = 0u`, and leave their result in
// y.
struct Shape {
    std::string_view name;
    Growth growth;
    std::string_view declarations;
    std::string_view statements;
    uint32_t (*getExpectedResult)(uint32_t size);
    std::optional<Language> requiredLanguage;

    bool supportsLanguage(Language language) const { return requiredLanguage.value_or(language) == language; }
    std::string buildSource(Language language, uint32_t size) const;
    std::string getFileName(Language language) const;
};

std::span<const Shape> getShapes();

}  // namespace shadercook::test
