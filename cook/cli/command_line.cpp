#include "cook/cli/command_line.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <charconv>

#include "shadercook/options.h"
#include "support/ascii.h"
#include "support/text.h"

namespace shadercook::cli {

namespace {

constexpr unsigned kMaxJobs = 4096;
constexpr uint32_t kMaxShards = 65536;
constexpr unsigned kHelpColumn = 32;

constexpr const char* kFooter = R"(Drop-in replacements for other compilers:
  shadercook glslc ARGS...
  shadercook glslang ARGS...
  shadercook dxc -spirv ARGS...

Run 'shadercook COMMAND --help' for a command's options.
Exit status: 0 success, 1 invalid input or a write error, 2 a usage error.)";

// Values are parsed as strings and converted here, to limit CLI11's template instantiations.
template <class Callback>
CLI::Option* addValue(CLI::App& app, const char* names, const char* type, const char* help, Callback callback) {
    return app.add_option_function<std::string>(names, callback, help)->type_name(type)->take_last();
}

CLI::Option* addText(CLI::App& app, const char* names, const char* type, const char* help, std::string& text) {
    return addValue(app, names, type, help, [&text, names](const std::string& value) {
        if (value.empty()) throw CLI::ValidationError(names, "expected a non-empty value");
        text = value;
    });
}

CLI::Option* addList(CLI::App& app, const char* names, const char* type, const char* help,
                     std::vector<std::string>& list) {
    const auto storeValues = [&list](const CLI::results_t& values) {
        list = values;
        return true;
    };
    CLI::Option* option = app.add_option(names, storeValues, help)->type_name(type)->take_all();
    return option->get_positional() ? option->expected(1, -1)->allow_extra_args() : option;
}

template <class Callback> void addFlag(CLI::App& app, const char* names, const char* help, Callback callback) {
    app.add_flag_callback(names, callback, help);
}

uint32_t parsePositiveNumber(std::string_view text, uint32_t maxValue, const char* option) {
    uint32_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error == std::errc() && end == text.data() + text.size() && number >= 1 && number <= maxValue) return number;
    throw CLI::ValidationError(option, formatText("expected an integer from 1 to {}, got '{}'", maxValue, text));
}

void addBuildOptions(CLI::App& app, batch::BuildOptions& buildOptions) {
    addValue(app, "--config", "release|debug", "Optimize and strip (the default), or keep names and lines",
             [&](const std::string& name) {
                 if (name != "release" && name != "debug")
                     throw CLI::ValidationError("--config",
                                                formatText("expected 'release' or 'debug', got '{}'", name));
                 buildOptions.config = name == "debug" ? batch::Config::Debug : batch::Config::Release;
             });
    addFlag(app, "-g", "Add the source text and debug information", [&] { buildOptions.debugInfo = true; });
    addList(app, "-I", "DIR", "Search here for includes, after the manifest's directories", buildOptions.includeDirs);
    addList(app, "-D", "NAME[=VALUE]", "Define a macro in every shader", buildOptions.defines)
        ->each([](const std::string& define) {
            const bool isNamed = isIdentifier(std::string_view(define).substr(0, define.find_first_of("=(")));
            if (!isNamed || define.find('\n') != std::string::npos)
                throw CLI::ValidationError(formatText("expected NAME or NAME=VALUE on one line, got '{}'", define));
        });
    addValue(app, "--target", "ENV", "vulkan1.0 to vulkan1.4, or opengl, instead of the manifest's",
             [&](const std::string& name) {
                 if (!parseTarget(name))
                     throw CLI::ValidationError(
                         "--target", formatText("expected vulkan1.0 to vulkan1.4, or opengl, got '{}'", name));
                 buildOptions.target = name;
             });
}

void addJobs(CLI::App& app, unsigned& jobs) {
    addValue(app, "-j,--jobs", "N", "Use at most this many threads (default: all cores)",
             [&](const std::string& text) { jobs = parsePositiveNumber(text, kMaxJobs, "-j"); });
}

void addDistributionOptions(CLI::App& app, batch::Request& request) {
    addJobs(app, request.jobs);
    addText(app, "--cache", "DIR", "Share modules with other cooks and machines through this directory",
            request.cacheDir);
    addValue(app, "--cache-size", "MB", "Keep the cache below this size (default: 2048)", [&](const std::string& text) {
        request.cacheBytes = uint64_t{parsePositiveNumber(text, UINT32_MAX, "--cache-size")} << 20;
    });
    addValue(app, "--shard", "K/N", "Cook only the Kth of N parts, for 'merge'", [&](std::string_view text) {
        const size_t slash = text.find('/');
        if (slash == std::string::npos)
            throw CLI::ValidationError("--shard", formatText("expected K/N, as in 1/4, got '{}'", text));
        request.shardCount = parsePositiveNumber(text.substr(slash + 1), kMaxShards, "--shard");
        request.shard = parsePositiveNumber(text.substr(0, slash), request.shardCount, "--shard");
    });
    addFlag(app, "--no-dedupe", "Parse every variant, for benchmarks", [&] { request.dedupe = false; });
}

void defineCook(CLI::App& app, CommandLine& commandLine) {
    batch::Request& request = commandLine.cook;
    addList(app, "MANIFEST", "", "A TOML manifest, or a ShaderMake .cfg", request.buildOptions.manifests)->required();
    addText(app, "-o,--output", "DIR", "The directory for NAME.spvpack, NAME.hpp and NAME.d", request.outputDir)
        ->required();
    addValue(app, "--name", "NAME", "Default: the first manifest's file name without its extension",
             [&](const std::string& name) {
                 if (name.empty() || name.find_first_of("/\\") != std::string::npos) {
                     throw CLI::ValidationError("--name",
                                                formatText("expected a file name without a directory, got '{}'", name));
                 }
                 request.name = name;
             });
    addBuildOptions(app, request.buildOptions);
    // Each takes effect when parsed, so the last one wins.
    app.add_flag_callback(
           "--validate", [&] { request.validate = true; }, "Validate each module with SPIRV-Tools (default in release)")
        ->trigger_on_parse();
    app.add_flag_callback(
           "--no-validate", [&] { request.validate = false; }, "Skip validation, even in release")
        ->trigger_on_parse();
    addDistributionOptions(app, request);
    addText(app, "--depfile", "FILE", "Write the depfile here instead", request.depfile);
    addText(app, "--stamp", "FILE", "Touch this file on success, and make it the depfile's target", request.stamp);
    addText(app, "--input-stamp", "FILE", "Give this file the modification time of the newest input",
            request.inputStamp);
    addList(app, "--untracked", "DIR", "Omit a directory that the build writes to from the depfile",
            request.untrackedDirectories);
    addFlag(app, "--watch", "Cook again whenever an input is saved", [&] { commandLine.watch = true; });
    addFlag(app, "--explain", "Print why each variant was dirty", [&] { request.explain = true; });
    addFlag(app, "-q,--quiet", "Print no progress or summary", [&] { request.quiet = true; });
    addText(app, "--stats", "FILE", "Write counts and times as JSON", request.statsFile);
    addText(app, "--trace", "FILE", "Write a trace for Perfetto", request.traceFile);
    addText(app, "--sarif", "FILE", "Write the diagnostics as SARIF too", request.sarifFile);
}

// The positional arguments are the manifests, the shader's name, then option assignments.
void splitShowArguments(CommandLine& commandLine) {
    const std::vector<std::string>& arguments = commandLine.names;
    const auto isManifest = [](const std::string& argument) {
        return hasExtension(argument, ".toml") || hasExtension(argument, ".cfg");
    };
    const auto shader = std::find_if_not(arguments.begin() + 1, arguments.end(), isManifest);
    if (shader == arguments.end()) throw CLI::RequiredError("SHADER");
    commandLine.show.buildOptions.manifests.assign(arguments.begin(), shader);
    commandLine.show.shader = *shader;
    commandLine.show.options.assign(shader + 1, arguments.end());
}

void defineShow(CLI::App& app, CommandLine& commandLine) {
    using batch::DumpKind;
    addList(app, "WORDS", "", "MANIFEST... SHADER [OPTION=VALUE...]", commandLine.names)->required();
    const auto addView = [&](const char* name, DumpKind view, const char* help) {
        addFlag(app, name, help, [&commandLine, view] { commandLine.show.dumpKind = view; });
    };
    addView("--preprocessed", DumpKind::Preprocessed, "The source, after the preprocessor");
    addView("--tree", DumpKind::Tree, "The typed tree");
    addView("--ir", DumpKind::Ir, "The compiler's IR");
    addView("--disassembly", DumpKind::Disassembly, "The SPIR-V (the default)");
    addView("--reflection", DumpKind::Reflection, "The interface, as JSON");
    addBuildOptions(app, commandLine.show.buildOptions);
    app.callback([&] { splitShowArguments(commandLine); });
}

void addArchive(CLI::App& app, CommandLine& commandLine, const char* help = "A cooked or shipped .spvpack") {
    addValue(app, "PACK", "", help, [&](const std::string& path) { commandLine.archives = {path}; })->required();
}

void addArchiveAndOutput(CLI::App& app, CommandLine& commandLine, const char* type, const char* help) {
    addArchive(app, commandLine);
    addText(app, "-o,--output", type, help, commandLine.output)->required();
}

void defineMerge(CLI::App& app, CommandLine& commandLine) {
    addList(app, "PACK", "", "The archive of every shard, in any order", commandLine.archives)->required();
    addText(app, "-o,--output", "DIR", "The directory for NAME.spvpack and NAME.hpp", commandLine.output)->required();
    addJobs(app, commandLine.jobs);
}

void addKeepDebugInfo(CLI::App& app, CommandLine& commandLine) {
    addFlag(app, "--debug-info", "Keep the source text and debugger information",
            [&] { commandLine.keepsDebugInfo = true; });
}

void defineEmbed(CLI::App& app, CommandLine& commandLine) {
    addArchiveAndOutput(app, commandLine, "FILE", "The source file to write");
    addKeepDebugInfo(app, commandLine);
}

void defineShip(CLI::App& app, CommandLine& commandLine) {
    addArchiveAndOutput(app, commandLine, "FILE", "The archive to write");
    addKeepDebugInfo(app, commandLine);
    addJobs(app, commandLine.jobs);
}

void defineList(CLI::App& app, CommandLine& commandLine) {
    addArchive(app, commandLine);
    addFlag(app, "--json", "As a JSON array", [&] { commandLine.json = true; });
    addFlag(app, "--reflection", "As JSON, with each variant's interface",
            [&] { commandLine.json = commandLine.reflection = true; });
}

void defineHeader(CLI::App& app, CommandLine& commandLine) {
    addArchiveAndOutput(app, commandLine, "FILE", "The header to write");
    addList(app, "NAME", "", "Shaders and pipelines", commandLine.names)->required();
}

struct CommandInfo {
    Command command;
    const char* name;
    const char* summary;
    const char* example;
    void (*define)(CLI::App&, CommandLine&);
};

constexpr CommandInfo kCommands[] = {
    {Command::Cook, "cook", "Compile a manifest's shaders into an archive and a C++ header",
     "shaders/game.toml -o build/shaders --config debug", defineCook},
    {Command::Merge, "merge", "Join shards into the archive and header that one cook would write",
     "one/game.spvpack two/game.spvpack -o build/shaders", defineMerge},
    {Command::List, "list", "List an archive's variants", "game.spvpack --json", defineList},
    {Command::Extract, "extract", "Write each variant's module as a .spv file", "game.spvpack -o modules",
     [](CLI::App& app, CommandLine& commandLine) {
         addArchiveAndOutput(app, commandLine, "DIR", "The directory for SHADER.KEY=VALUE.spv");
     }},
    {Command::Verify, "verify", "Check every byte of an archive against its checksums", "game.spvpack",
     [](CLI::App& app, CommandLine& commandLine) { addArchive(app, commandLine); }},
    {Command::Ship, "ship", "Compress an archive for release", "game.spvpack -o package/game.spvpack", defineShip},
    {Command::Show, "show", "Print one variant's preprocessed source, tree, disassembly or reflection",
     "shaders/game.toml lit SHADOWS=true TAPS=4 --preprocessed", defineShow},
    {Command::Report, "report", "Print variants, time and size per shader, and options with no effect", "build/shaders",
     [](CLI::App& app, CommandLine& commandLine) {
         addArchive(app, commandLine, "A cook's archive, or its output directory");
     }},
    {Command::Header, "header", "Write a header for some of an archive's shaders", "game.spvpack lit -o game/lit.hpp",
     defineHeader},
    {Command::Embed, "embed", "Write an archive as C++ source, for open_embedded()",
     "game.spvpack -o game_embedded.cpp", defineEmbed},
};

std::string formatUsageError(const CLI::ParseError& error, std::span<const std::string> args,
                             const CommandInfo* selected) {
    const std::string help = selected ? std::string("shadercook ") + selected->name + " --help" : "shadercook --help";
    const bool isUnknown = !selected && !args.empty() && !args[0].starts_with('-');
    const std::string message = isUnknown ? "unknown command '" + args[0] + "'" : error.what();
    return "shadercook: error: " + message + "\nTry '" + help + "'.\n";
}

}  // namespace

CommandLine parseCommandLine(std::span<const std::string> args) {
    CommandLine commandLine;
    CLI::App app("Cooks GLSL and HLSL into an archive of SPIR-V modules and a C++ header.", "shadercook");
    app.set_version_flag("--version", "shadercook " SHADERCOOK_VERSION, "Print the version and exit");
    app.require_subcommand(1)->allow_windows_style_options(false)->footer(kFooter);
    app.get_formatter()->column_width(kHelpColumn);

    // Registering options is slow, so only the selected command registers its own.
    const CommandInfo* selected = nullptr;
    for (const CommandInfo& row : kCommands) {
        if (!args.empty() && args[0] == row.name) selected = &row;
    }
    for (const CommandInfo& row : selected ? std::span(selected, 1) : kCommands) {
        CLI::App& command = *app.add_subcommand(row.name, row.summary);
        command.footer(std::string("Example: shadercook ") + row.name + ' ' + row.example);
        if (selected) row.define(command, commandLine);
    }
    try {
        app.parse(std::vector<std::string>(args.rbegin(), args.rend()));
        if (!selected) throw CLI::RequiredError("A command before any option");
        commandLine.command = selected->command;
    } catch (const CLI::CallForHelp&) {
        commandLine.message = app.help();
    } catch (const CLI::CallForVersion& version) {
        commandLine.message = std::string(version.what()) + '\n';
    } catch (const CLI::ParseError& error) {
        commandLine.message = args.empty() ? app.help() : formatUsageError(error, args, selected);
        commandLine.status = kExitUsageError;
    }
    return commandLine;
}

}  // namespace shadercook::cli
