// Parses the expectations in a test shader's comments. docs/testing.md describes the syntax.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "shadercook/diagnostic.h"

namespace shadercook::test {

struct ExpectedDiagnostic {
    Severity severity = Severity::Error;
    std::string file;
    uint32_t line = 0;
    uint32_t column = 0;  // 0 matches any column.
    bool matchesAnyLocation = false;
    std::string text;
};

enum class Listing : uint8_t { Preprocessed, Tree, Ir, OptimizedIr, Spirv, OptimizedSpirv };

struct ExpectedText {
    Listing listing = Listing::Spirv;
    bool mustBePresent = true;
    uint32_t line = 0;
    std::string pattern;
};

struct DataWord {
    uint32_t bits = 0;
    bool isFloat = false;
};

struct Expectations {
    std::vector<std::string> options;
    std::vector<ExpectedDiagnostic> diagnostics;
    std::vector<ExpectedText> texts;
    std::vector<DataWord> input;
    std::vector<DataWord> output;

    // Adds the expectations in `text`. Throws std::runtime_error if one is malformed.
    void parseFile(const std::string& path, std::string_view text);
};

std::string_view getSeverityName(Severity severity);
std::string_view getListingName(Listing listing);

}  // namespace shadercook::test
