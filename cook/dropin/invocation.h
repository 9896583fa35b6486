// The parsed form of a drop-in command line, independent of the tool: compile jobs and their outputs.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "shadercook/compiler.h"

namespace shadercook::dropin {

inline constexpr std::string_view kStandardOutput = "-";
// Paths of virtual source files
inline constexpr std::string_view kStandardInput = "<stdin>";
inline constexpr std::string_view kPreamble = "<preamble>";

enum class OutputFormat : uint8_t {
    Preprocessed,
    Dependencies,

    Tree,
    Binary,
    Disassembly,
    Numbers,      // 0x07230203,0x00010000
    Initializer,  // The same in braces
    WordArray,    // A C definition
    ByteArray,
};

struct Output {
    OutputFormat format;
    std::string path;
    std::string name = {};  // The array's name, or the target of the dependency rule
};

// How `#pragma shader_stage` relates to CompileJob::options.stage.
enum class StagePragma : uint8_t { Ignored, Overrides, Required };

// The compilation of one module.
struct CompileJob {
    Options options;
    std::vector<std::string> sources;
    std::vector<Output> outputs;
    StagePragma stagePragma = StagePragma::Ignored;
    bool hasPerStageBindings = false;  // `options` depends on the stage, so a pragma cannot change it.
};

struct Invocation {
    std::vector<CompileJob> jobs;
    std::vector<Define> defines;  // Views into the arguments
    std::string preamble;
    std::string inputListing;     // Printed to standard output before compiling
    std::string diagnosticsPath;  // Empty for standard error
    bool linksStages = false;     // The graphics stages among the jobs are checked as one pipeline.
    bool preprocessesOnly = false;
    bool validates = false;
    bool isSilent = false;
};

// Each throws UsageError.
Invocation parseGlslcArguments(std::span<const std::string> args);
Invocation parseGlslangArguments(std::span<const std::string> args);
Invocation parseDxcArguments(std::span<const std::string> args);

// Prints diagnostics, and returns whether every job succeeded. A job that fails writes no file.
bool executeInvocation(Invocation& invocation);

// `output.format` must be Numbers, Initializer, WordArray or ByteArray.
std::string formatModuleAsSource(std::span<const uint32_t> words, const Output& output);

}  // namespace shadercook::dropin
