// The loaded model of a cook's manifests: shaders, their variants, and pipelines.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shadercook/compiler.h"

namespace shadercook::manifests {

// The limit for all shaders together, before exclusions.
inline constexpr uint32_t kMaxVariants = 1U << 22;

// A source location in one of Manifest::files.
struct Origin {
    uint32_t file = 0;
    uint32_t line = 0;
    uint32_t column = 0;  // In characters
};

struct ManifestFile {
    std::string path;
    std::string text;  // As UTF-8

    SourceLocation getLocation(Origin origin) const;
};

// The value of a define, or one value of an option.
struct MacroValue {
    enum class Kind : uint8_t { False, True, Number, String };

    Kind kind = Kind::True;
    std::string spelling = "true";

    static MacroValue fromBool(bool flag) { return {flag ? Kind::True : Kind::False, flag ? "true" : "false"}; }
    Define toDefine(std::string_view name) const;
};

struct Macro {
    std::string name;
    MacroValue value;

    // The name without a parameter list.
    std::string_view getIdentifier() const { return std::string_view(name).substr(0, name.find('(')); }
};

// Parses "NAME" or "NAME=VALUE".
Macro parseMacro(std::string_view text);
// Appends `added`, and keeps only the last definition of each name.
void setMacros(std::vector<Macro>& macros, std::span<const Macro> added);

struct Option {
    std::string name;
    std::vector<MacroValue> values;
};

// A conjunction of terms, each of which requires one option to have one of a set of values.
struct Rule {
    struct Term {
        uint32_t option;
        std::vector<uint32_t> values;  // Distinct indices into the option's values
    };
    std::vector<Term> terms;
};

// A variant is a mixed-radix index into the grid of option values. The last option changes fastest.
struct Shader {
    std::string name;
    Origin origin;
    std::vector<std::string> sources;
    Options compileOptions;
    std::vector<Macro> defines;
    std::vector<Option> options;
    std::vector<Rule> excludeRules;
    std::vector<Rule> includeRules;  // If not empty, a variant must match one of these
    bool mutableDescriptors = false;

    uint32_t getGridSize() const;
    // Sets `out` to the index of each option's value in `variant`.
    void getValueIndices(uint32_t variant, std::vector<uint32_t>& out) const;
    bool isIncluded(const std::vector<uint32_t>& valueIndices) const;
    // isIncluded() for every variant, in time proportional to the grid plus the rules' matches.
    std::vector<bool> findIncludedVariants() const;
    // The fixed defines, then one for each option.
    void listDefines(const std::vector<uint32_t>& valueIndices, std::vector<Define>& out) const;
    // "SHADOWS=true TAPS=4"
    std::string formatOptions(uint32_t variant) const;
};

struct Pipeline {
    std::string name;
    Origin origin;
    std::vector<uint32_t> shaders;
};

struct Manifest {
    std::vector<ManifestFile> files;
    std::vector<Shader> shaders;
    std::vector<Pipeline> pipelines;
    std::vector<Diagnostic> diagnostics;

    SourceLocation getLocation(Origin origin) const { return files[origin.file].getLocation(origin); }
    void report(Severity severity, Origin origin, std::string message);
    // Whether report() would drop a diagnostic of this severity.
    bool isOverLimit(Severity severity) const;
    bool hasErrors() const;
};

}  // namespace shadercook::manifests
