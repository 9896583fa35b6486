// Compiles and validates shaders from in-memory text.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "shadercook/compiler.h"

namespace shadercook::test {

struct MemoryFiles : FileReader {
    std::error_code read(const std::string& path, std::string& bytes) override;

    std::map<std::string, std::string> texts;
};

enum class Config : bool { Debug, Release };

void applyConfig(Options& options, Config config);
// Deduces the language and the stage from `path`.
Options makeOptions(const std::string& path, Config config);

// Returns the validator's message, or an empty string unless it finds `module` invalid.
std::string getValidationError(std::span<const uint32_t> module, Target target, LayoutFeatures features = {});

struct CompileOutput {
    bool succeeded = false;
    std::vector<uint32_t> words;
    std::string messages;
    LayoutFeatures layoutFeatures{};
};

// Uses a new Compiler. `path` is only the name of `text`.
CompileOutput compileText(const std::string& path, std::string text, const Options& options);

}  // namespace shadercook::test
