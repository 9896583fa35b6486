// The flag table and the defaults of `shadercook glslc`.
#include <algorithm>

#include "cook/dropin/argument_parser.h"
#include "support/paths.h"
#include "support/text.h"

namespace shadercook::dropin {

namespace {

// In order from the latest phase to the earliest.
enum class LastPhase : uint8_t { Link, Compile, Disassemble, Preprocess, Dependencies };

struct GlslcParser : ArgumentParser {
    struct Input {
        std::string path;
        std::optional<Stage> stage;
        std::optional<Language> language;
        std::string_view entry;
    };

    using ArgumentParser::ArgumentParser;
    void addInput(std::string_view path) override {
        inputs.push_back(nextInput);
        inputs.back().path = path == "-" ? kStandardInput : path;
    }

    Input nextInput{.entry = "main"};
    std::vector<Input> inputs;
    LastPhase lastPhase = LastPhase::Link;
    std::optional<OutputFormat> format;
    std::optional<uint8_t> spirvMinor;
    std::string_view outputPath, depfilePath, depfileTarget;
    bool writesDepfile = false;
};

GlslcParser& getToolParser(ArgumentParser& parser) { return static_cast<GlslcParser&>(parser); }

template <LastPhase StopPhase> void stopAfter(ArgumentParser& parser) {
    getToolParser(parser).lastPhase = std::max(getToolParser(parser).lastPhase, StopPhase);
}

void setTarget(ArgumentParser& parser) {
    std::string_view name = parser.value;
    if (name == "vulkan") name = "vulkan1.0";
    if (name == "opengl4.5") name = "opengl";
    parser.options.target = parser.requireValue(parseTarget(name));
}

void setFormat(ArgumentParser& parser) {
    getToolParser(parser).format = parser.parseChoice<OutputFormat>(
        {{"bin", OutputFormat::Binary}, {"c", OutputFormat::Initializer}, {"num", OutputFormat::Numbers}});
}

void setLanguage(ArgumentParser& parser) {
    getToolParser(parser).nextInput.language =
        parser.parseChoice<Language>({{"glsl", Language::Glsl}, {"hlsl", Language::Hlsl}});
}

using enum ValueSyntax;
// clang-format off
constexpr FlagDefinition kFlags[] = {
    {"-o", JoinedOrSeparate, "FILE", "Write to FILE; - is standard output", storeValue<&GlslcParser::outputPath>},
    {"-c", None, "", "Compile each input to its own NAME.spv", stopAfter<LastPhase::Compile>},
    {"-S", None, "", "Write the disassembly", stopAfter<LastPhase::Disassemble>},
    {"-E", None, "", "Only preprocess", stopAfter<LastPhase::Preprocess>},
    {"-M -MM", None, "", "Only list the dependencies, as a Make rule", stopAfter<LastPhase::Dependencies>},
    {"-MD", None, "", "Compile, and write the dependencies too", setToolFlag<&GlslcParser::writesDepfile>},
    {"-MF", JoinedOrSeparate, "FILE", "The path of the depfile", storeValue<&GlslcParser::depfilePath>},
    {"-MT", JoinedOrSeparate, "TARGET", "The target of the rule", storeValue<&GlslcParser::depfileTarget>},
    {"-mfmt=", Joined, "bin|c|num", "Write words, a C initialiser or a list of numbers", setFormat},
    {"-D", JoinedOrSeparate, "NAME[=VALUE]", "Define a macro", addDefine},
    {"-U", JoinedOrSeparate, "NAME", "Undefine a macro", addUndefine},
    {"-I", JoinedOrSeparate, "DIR", "Search DIR for includes", addIncludeDir},
    {"-x", JoinedOrSeparate, "glsl|hlsl", "The language of the inputs that follow", setLanguage},
    {"-fshader-stage=", Joined, "STAGE", "The stage of the inputs that follow",
     [](ArgumentParser& parser) { getToolParser(parser).nextInput.stage = parser.requireValue(parseStage(parser.value)); }},
    {"-fentry-point=", Joined, "NAME", "The entry point of the HLSL inputs that follow",
     [](ArgumentParser& parser) { getToolParser(parser).nextInput.entry = parser.value; }},
    {"-std=", Joined, "VERSION", "Override #version, as in 450core or 310es", forceVersion},
    {"--target-env=", Joined, "ENV", "vulkan1.0 (the default) to vulkan1.4, or opengl", setTarget},
    {"--target-spv=", Joined, "spv1.N", "The SPIR-V version",
     [](ArgumentParser& parser) { getToolParser(parser).spirvMinor = parser.requireValue(parseSpirvVersion(parser.value.substr(parser.value.find('v') + 1))); }},
    {"-O -Os", None, "", "Optimize, and without -g strip names", setOption<&Options::optimize, true>},
    {"-O0", None, "", "Do not optimize (the default)", setOption<&Options::optimize, false>},
    {"-g", None, "", "Keep names, line numbers and the source", setOption<&Options::debugInfo, DebugInfo::Sources>},
    {"-w", None, "", "Suppress all warnings", silenceWarnings},
    {"-W", Joined, "error[=NAME]|no-NAME", "Make warnings errors, or disable one", setWarning},
    {"-fauto-bind-uniforms", None, "", "Assign missing bindings", setOption<&Options::autoBindings, true>},
    {"-fauto-map-locations", None, "", "Assign missing locations", setOption<&Options::autoLocations, true>},
    {"-finvert-y", None, "", "Negate the position's y", setOption<&Options::invertY, true>},
    {"-fhlsl-16bit-types", None, "", "Make HLSL's half 16 bits wide", setHlslOption<&HlslOptions::native16Bit, true>},
    {"-fhlsl-iomap", None, "", "Shift by class of register, not by kind of descriptor", enableHlslIoMapping},
    {"-fhlsl-offsets", None, "", "Pack GLSL's blocks as HLSL's", useHlslOffsets},
    {"-fhlsl-functionality1 -fhlsl_functionality1", None, "", "Record semantics", setOption<&Options::recordsSemantics, true>},
    {"-fnan-clamp", None, "", "Make min, max and clamp prefer a number to a NaN", setOption<&Options::nanClamp, true>},
    {"-fpreserve-bindings", None, "", "Keep unused resources", setOption<&Options::keepsResources, true>},
    {"-fsampler-binding-base", Separate, "[STAGE] N", "Add N to the bindings of samplers", shiftBindingsOf<ResourceKind::Sampler>},
    {"-ftexture-binding-base", Separate, "[STAGE] N", "Likewise for textures", shiftBindingsOf<ResourceKind::Texture>},
    {"-fimage-binding-base", Separate, "[STAGE] N", "Likewise for images", shiftBindingsOf<ResourceKind::Image>},
    {"-fubo-binding-base -fcbuffer-binding-base", Separate, "[STAGE] N", "Likewise for uniform buffers", shiftBindingsOf<ResourceKind::UniformBuffer>},
    {"-fssbo-binding-base", Separate, "[STAGE] N", "Likewise for storage buffers", shiftBindingsOf<ResourceKind::StorageBuffer>},
    {"-fuav-binding-base", Separate, "[STAGE] N", "Likewise for u registers, with -fhlsl-iomap", shiftBindingsOf<ResourceKind::Uav>},
    {"-fresource-set-binding", Separate, "[STAGE] REGISTER SET BINDING...", "Bind HLSL registers", setResourceBindings},
    {"--version", None, "", "Show the version",
     [](ArgumentParser&) { throw PrintAndExit{"shadercook " SHADERCOOK_VERSION " as glslc\n\nTarget: SPIR-V 1.0\n"}; }},
    {"--help -h", None, "", "Show this text", showHelp},
    {"-fauto-combined-image-sampler -flimit -flimit-file --show-limits", Joined, "", nullptr, rejectFlag},
};
// clang-format on

// With -c, maps "a.vert" to "a.vert.spv", and "a.glsl" to "a.spv".
std::string getDefaultOutputPath(const GlslcParser& parser, std::string_view path) {
    if (parser.lastPhase == LastPhase::Link) return "a.spv";
    const bool keepsExtension = deduceStageFromPath(path) && !path.ends_with("lsl");
    const std::string_view stem = path == kStandardInput ? "a" : keepsExtension ? getFileName(path) : getFileStem(path);
    return formatText("{}.{}", stem, parser.lastPhase == LastPhase::Disassemble ? "spvasm" : "spv");
}

std::vector<Output> getOutputs(const GlslcParser& parser, std::string_view path) {
    const auto getValueOr = [](std::string_view explicitValue, std::string_view fallback) {
        return std::string(explicitValue.empty() ? fallback : explicitValue);
    };
    const std::string module = getValueOr(parser.outputPath, getDefaultOutputPath(parser, path));
    const std::string text = getValueOr(parser.outputPath, kStandardOutput);
    const std::string target = getValueOr(parser.depfileTarget, module);
    if (parser.lastPhase == LastPhase::Dependencies)
        return {{OutputFormat::Dependencies, getValueOr(parser.depfilePath, text), target}};

    std::vector<Output> outputs;
    if (parser.writesDepfile)
        outputs.push_back({OutputFormat::Dependencies, getValueOr(parser.depfilePath, module + ".d"), target});
    if (parser.lastPhase == LastPhase::Preprocess) {
        outputs.push_back({OutputFormat::Preprocessed, text});
    } else {
        outputs.push_back({parser.lastPhase == LastPhase::Disassemble ? OutputFormat::Disassembly
                                                                      : parser.format.value_or(OutputFormat::Binary),
                           module});
    }
    return outputs;
}

void checkFlagCombination(const GlslcParser& parser) {
    if (parser.inputs.empty()) throw UsageError{"no input files"};
    if (parser.format && parser.lastPhase > LastPhase::Compile)
        throw UsageError{"-mfmt cannot be combined with -S, -E or -M"};
    const bool hasRuleOptions = !parser.depfilePath.empty() || !parser.depfileTarget.empty();
    if (hasRuleOptions && !parser.writesDepfile && parser.lastPhase != LastPhase::Dependencies)
        throw UsageError{"-MF and -MT require -M or -MD"};
    if (parser.inputs.size() == 1) return;
    if (parser.lastPhase == LastPhase::Link)
        throw UsageError{"several inputs require -c; to link them, use 'shadercook glslang -V'"};
    if (hasRuleOptions || (!parser.outputPath.empty() && parser.outputPath != kStandardOutput)) {
        throw UsageError{"-o, -MF and -MT cannot be used with several inputs"};
    }
}

}  // namespace

Invocation parseGlslcArguments(std::span<const std::string> args) {
    GlslcParser parser(args, kFlags, "shadercook glslc [options] FILE...");
    Options& options = parser.options = makeKhronosDefaults();
    parser.parseArguments();
    checkFlagCombination(parser);

    if (parser.spirvMinor) setSpirvVersion(options.target, *parser.spirvMinor);
    if (options.optimize && options.debugInfo == DebugInfo::Names) options.debugInfo = DebugInfo::None;
    options.warnings.silenced |= parser.lastPhase == LastPhase::Dependencies;
    parser.invocation.preprocessesOnly = parser.lastPhase >= LastPhase::Preprocess;

    for (const GlslcParser::Input& input : parser.inputs) {
        const std::optional<Stage> stage = input.stage ? input.stage : deduceStageFromPath(input.path);
        CompileJob compileJob{parser.makeOptions(stage.value_or(Stage::Vertex),
                                                 input.language.value_or(deduceLanguageFromPath(input.path))),
                              {input.path},
                              getOutputs(parser, input.path),
                              input.stage ? StagePragma::Ignored
                              : stage     ? StagePragma::Overrides
                                          : StagePragma::Required};
        const auto isStageSpecific = [](const StageBindingOptions& bindings) { return bindings.stage.has_value(); };
        compileJob.hasPerStageBindings = std::ranges::any_of(parser.stageBindings, isStageSpecific);
        if (compileJob.options.language == Language::Hlsl) compileJob.options.sourceEntry = input.entry;
        parser.invocation.jobs.push_back(std::move(compileJob));
    }
    return std::move(parser.invocation);
}

}  // namespace shadercook::dropin
