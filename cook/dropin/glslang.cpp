// The flag table and the defaults of `shadercook glslang`.
#include <algorithm>

#include "cook/dropin/argument_parser.h"
#include "support/text.h"

namespace shadercook::dropin {

namespace {

struct GlslangParser : ArgumentParser {
    using ArgumentParser::ArgumentParser;
    void addInput(std::string_view path) override { inputs.emplace_back(path); }

    std::vector<std::string> inputs;
    std::optional<Stage> stage;
    std::optional<uint8_t> spirvMinor;
    OutputFormat format = OutputFormat::Binary;
    std::string_view outputPath, depfilePath, arrayName, entry, sourceEntry;
    bool writesModule = false;
    bool links = false;
    bool disassembles = false;
    bool isHlsl = false;
    bool isQuiet = false;
};

GlslangParser& getToolParser(ArgumentParser& parser) { return static_cast<GlslangParser&>(parser); }

template <Api Client> void setClient(ArgumentParser& parser) {
    if (!parser.value.empty() && parser.value != "100") parser.rejectValue(parser.value);
    if (parser.options.target.api != Client) parser.options.target = {Client, 0, 0};
    getToolParser(parser).writesModule = true;
}

void setNamedClient(ArgumentParser& parser) {
    const std::string_view name = std::exchange(parser.value, {});
    if (name != "vulkan100" && name != "opengl100") parser.rejectValue(name);
    (name == "vulkan100" ? setClient<Api::Vulkan> : setClient<Api::OpenGl>)(parser);
}

void setTarget(ArgumentParser& parser) {
    if (parser.value.starts_with("spirv")) {
        getToolParser(parser).spirvMinor =
            parser.requireValue(parseSpirvVersion(parser.value.substr(parser.value.find('v') + 1)));
    } else {
        parser.options.target = parser.requireValue(parseTarget(parser.value));
        getToolParser(parser).writesModule = true;
    }
}

void addPreamble(ArgumentParser& parser) {
    parser.invocation.preamble.append(parser.value) += '\n';
    parser.options.preamble = kPreamble;
}

// Build scripts parse the first line for the glslang release whose flags are supported.
constexpr char kVersion[] =
    "Glslang Version: 11:16.0.0\nshadercook " SHADERCOOK_VERSION " as glslang\nSPIR-V Version 0x00010600\n";

using enum ValueSyntax;
// clang-format off
constexpr FlagDefinition kFlags[] = {
    {"-V", Joined, "", "Generate SPIR-V for Vulkan, in STAGE.spv unless -o is given", setClient<Api::Vulkan>},
    {"-G", Joined, "", "Generate SPIR-V for OpenGL", setClient<Api::OpenGl>},
    {"--client", Separate, "vulkan100|opengl100", "The same as -V or -G", setNamedClient},
    {"--target-env", Separate, "ENV", "vulkan1.0 to vulkan1.4, opengl, or spirv1.0 to spirv1.6", setTarget},
    {"-o", Separate, "FILE", "Write the module to FILE", storeValue<&GlslangParser::outputPath>},
    {"-x", None, "", "Write it as a list of numbers", [](ArgumentParser& parser) { getToolParser(parser).format = OutputFormat::Numbers; }},
    {"--vn --variable-name", Separate, "NAME", "Write it as a C array", storeValue<&GlslangParser::arrayName>},
    {"--depfile", Separate, "FILE", "Write the dependencies, as a Make rule", storeValue<&GlslangParser::depfilePath>},
    {"-E", None, "", "Only preprocess", [](ArgumentParser& parser) { parser.invocation.preprocessesOnly = true; }},
    {"-i", None, "", "Print the typed tree of each unit and of the linked stage", setOption<&Options::dumpTree, true>},
    {"-H", None, "", "Print the disassembly; implies -V", [](ArgumentParser& parser) { getToolParser(parser).disassembles = getToolParser(parser).writesModule = true; }},
    {"--spirv-dis", None, "", nullptr, setToolFlag<&GlslangParser::disassembles>},
    {"--spirv-val", None, "", "Validate the module", [](ArgumentParser& parser) { parser.invocation.validates = true; }},
    {"-l", None, "", "Link the inputs of each stage; implied by -V and -G", setToolFlag<&GlslangParser::links>},
    {"-S", Separate, "STAGE", "The stage, overriding the file extension",
     [](ArgumentParser& parser) { getToolParser(parser).stage = parser.requireValue(parseStage(parser.value)); }},
    {"--stdin", None, "", "Read standard input; requires -S", [](ArgumentParser& parser) { getToolParser(parser).addInput(kStandardInput); }},
    {"-D", None, "", "The inputs are HLSL", setToolFlag<&GlslangParser::isHlsl>},
    {"-D", Joined, "NAME[=VALUE]", "Define a macro", addDefine},
    {"--D --define-macro", Separate, "", nullptr, addDefine},
    {"-U", Joined, "NAME", "Undefine a macro", addUndefine},
    {"--U --undef-macro", Separate, "", nullptr, addUndefine},
    {"-I", JoinedOrSeparate, "DIR", "Search DIR for includes", addIncludeDir},
    {"-P --P --preamble-text", JoinedOrSeparate, "TEXT", "Read TEXT as a line after #version", addPreamble},
    {"-e --entry-point", Separate, "NAME", "The entry point's name", storeValue<&GlslangParser::entry>},
    {"--source-entrypoint --sep", Separate, "NAME", "Its name in the source, if that differs", storeValue<&GlslangParser::sourceEntry>},
    {"--glsl-version", Separate, "VERSION", "Override #version, as in 450 or 310es", forceVersion},
    {"-O -Os", None, "", "Optimize", setOption<&Options::optimize, true>},
    {"-Od", None, "", "Do not optimize (the default)", setOption<&Options::optimize, false>},
    {"-g", None, "", "Add line numbers and the source", raiseDebugInfo<DebugInfo::Sources>},
    {"-g0", None, "", "Strip names", setOption<&Options::debugInfo, DebugInfo::None>},
    {"-gV", None, "", "Add debugger information, without the source", addDebugInfoWithoutSource},
    {"-gVS", None, "", "Add debugger information and the source", raiseDebugInfo<DebugInfo::Full>},
    {"--amb --auto-map-binding --auto-map-bindings", None, "", "Assign missing bindings",
     setOption<&Options::autoBindings, true>},
    {"--aml --auto-map-locations", None, "", "Assign missing locations", setOption<&Options::autoLocations, true>},
    {"--shift-sampler-binding --shift-sampler-bindings --ssb",
     Separate, "[STAGE] N [SET]...", "Add N to the bindings of samplers", shiftBindingsOf<ResourceKind::Sampler>},
    {"--shift-texture-binding --shift-texture-bindings --stb",
     Separate, "[STAGE] N [SET]...", "Likewise for textures", shiftBindingsOf<ResourceKind::Texture>},
    {"--shift-combined-sampler-binding --shift-combined-sampler-bindings --scsb",
     Separate, "[STAGE] N [SET]...", "Likewise for combined samplers", shiftBindingsOf<ResourceKind::CombinedSampler>},
    {"--shift-image-binding --shift-image-bindings --sib",
     Separate, "[STAGE] N [SET]...", "Likewise for images", shiftBindingsOf<ResourceKind::Image>},
    {"--shift-ubo-binding --shift-ubo-bindings --sub --scb --shift-cbuffer-binding --shift-cbuffer-bindings --shift-UBO-binding",
     Separate, "[STAGE] N [SET]...", "Likewise for uniform buffers", shiftBindingsOf<ResourceKind::UniformBuffer>},
    {"--shift-ssbo-binding --shift-ssbo-bindings --sbb",
     Separate, "[STAGE] N [SET]...", "Likewise for storage buffers", shiftBindingsOf<ResourceKind::StorageBuffer>},
    {"--shift-as-binding --shift-as-bindings --sab",
     Separate, "[STAGE] N [SET]...", "Likewise for acceleration structures", shiftBindingsOf<ResourceKind::AccelerationStructure>},
    {"--shift-uav-binding --shift-uav-bindings --suavb --shift-UAV-binding",
     Separate, "[STAGE] N [SET]...", "Likewise for u registers, with --hlsl-iomap", shiftBindingsOf<ResourceKind::Uav>},
    {"--hlsl-iomap --hlsl-iomapper --hlsl-iomapping", None, "", "Shift by class of register, not by kind of descriptor",
     enableHlslIoMapping},
    {"--resource-set-binding --resource-set-bindings --rsb", Separate, "[STAGE] SET | REGISTER SET BINDING...",
     "Choose the default set, or bind HLSL registers", setResourceBindings},
    {"--hlsl-offsets", None, "", "Pack GLSL's blocks as HLSL's", useHlslOffsets},
    {"-fhlsl_functionality1", None, "", "Record semantics", setOption<&Options::recordsSemantics, true>},
    {"--nan-clamp", None, "", "Make min, max and clamp prefer a number to a NaN", setOption<&Options::nanClamp, true>},
    {"--invert-y --iy", None, "", "Negate the position's y", setOption<&Options::invertY, true>},
    {"--hlsl-enable-16bit-types", None, "", "Make HLSL's half 16 bits wide", setHlslOption<&HlslOptions::native16Bit, true>},
    {"--hlsl-dx9-compatible", None, "", "Treat POSITION, PSIZE, VPOS, COLOR and DEPTH as system values",
     setHlslOption<&HlslOptions::dx9Semantics, true>},
    {"--hlsl-dx-position-w", None, "", "Use Direct3D's definition of SV_Position.w", setHlslOption<&HlslOptions::dxPositionW, true>},
    {"--discard-is-terminate", None, "", "For SPIR-V 1.6, make discard terminate the invocation", [](ArgumentParser& parser) { parser.options.glsl.discardTerminates = true; }},
    {"-w --suppress-warnings", None, "", "Suppress all warnings", silenceWarnings},
    {"-W", Joined, "error[=NAME]|no-NAME", "Make warnings errors, or disable one", setWarning},
    {"-s", None, "", "Print nothing, not even errors", [](ArgumentParser& parser) { parser.invocation.isSilent = getToolParser(parser).isQuiet = true; }},
    {"--quiet", None, "", "Do not print the inputs' names", setToolFlag<&GlslangParser::isQuiet>},
    {"--version -v", None, "", "Show the version", [](ArgumentParser&) { throw PrintAndExit{kVersion}; }},
    {"-dumpversion -dumpfullversion", None, "", nullptr, [](ArgumentParser&) { throw PrintAndExit{"16.0.0\n"}; }},
    {"--help -h", None, "", "Show this text", showHelp},
    {"-d", None, "", nullptr, [](ArgumentParser& parser) { parser.options.glsl.defaultsToEs = false; }},
    {"-C -t --enhanced-msgs --error-column --relax-set-binding-limits --validate-io", None, "", nullptr, ignoreFlag},
    {"-R -c -m -q -r -u --relaxed-errors --absolute-path --auto-sampled-textures "
     "--dump-builtin-symbols --flatten-uniform-array --fua --keep-uncalled --ku --lto --no-link --no-storage-format --nsf "
     "--reflect- --set-atomic-counter-block --sacb --set-block-backing --set-default-uniform-block --sdub "
     "--uniform-base --bindings-per-resource-type", Joined, "", nullptr, rejectFlag},
};
// clang-format on

std::vector<Output> getOutputs(const GlslangParser& parser, Stage stage) {
    const std::string standardOutput(kStandardOutput);
    if (parser.invocation.preprocessesOnly) return {{OutputFormat::Preprocessed, standardOutput}};

    std::vector<Output> outputs;
    if (parser.options.dumpTree) outputs.push_back({OutputFormat::Tree, standardOutput});
    if (!parser.writesModule) return outputs;
    const std::string module =
        parser.outputPath.empty() ? formatText("{}.spv", getStageExtension(stage)) : std::string(parser.outputPath);
    if (parser.disassembles) outputs.push_back({OutputFormat::Disassembly, standardOutput});
    if (!parser.depfilePath.empty())
        outputs.push_back({OutputFormat::Dependencies, std::string(parser.depfilePath), module});
    outputs.push_back(
        {parser.arrayName.empty() ? parser.format : OutputFormat::WordArray, module, std::string(parser.arrayName)});
    return outputs;
}

void addSource(GlslangParser& parser, const std::string& path) {
    const std::optional<Stage> stage = parser.stage ? parser.stage : deduceStageFromPath(path);
    if (!stage)
        throw UsageError{formatText("the stage of '{}' is unknown: expected a stage extension or -S STAGE", path)};
    std::vector<CompileJob>& jobs = parser.invocation.jobs;
    const auto sameStage =
        std::ranges::find(jobs, *stage, [](const CompileJob& compileJob) { return compileJob.options.stage; });
    if (parser.links && sameStage != jobs.end()) return sameStage->sources.push_back(path);

    const Language language = parser.isHlsl ? Language::Hlsl : deduceLanguageFromPath(path);
    Options& options =
        jobs.emplace_back(CompileJob{parser.makeOptions(*stage, language), {path}, getOutputs(parser, *stage)}).options;
    // As in glslang, -e renames a GLSL entry point only together with --source-entrypoint.
    if (language == Language::Hlsl || !parser.sourceEntry.empty()) options.moduleEntry = parser.entry;
    if (options.language == Language::Hlsl && !parser.entry.empty()) options.sourceEntry = parser.entry;
    if (!parser.sourceEntry.empty()) options.sourceEntry = parser.sourceEntry;
}

}  // namespace

Invocation parseGlslangArguments(std::span<const std::string> args) {
    GlslangParser parser(args, kFlags, "shadercook glslang [options] FILE...");
    Options& options = parser.options = makeKhronosDefaults();
    options.glsl.includeNeedsExtension = options.glsl.defaultsToEs = options.glsl.stringizesLikeGlslang = true;
    parser.parseArguments();
    if (parser.inputs.empty()) throw UsageError{"no input files"};
    if (!parser.writesModule && !parser.outputPath.empty()) throw UsageError{"-o requires -V or -G"};

    // Without -V or -G, the inputs are only checked, by the rules of OpenGL's GLSL.
    if (!parser.writesModule) {
        options.target = {Api::OpenGl, 0, 0};
        options.autoBindings = options.autoLocations = true;
        parser.invocation.defines.insert(parser.invocation.defines.begin(), {"GL_SPIRV", {}, true});
    }
    if (parser.spirvMinor) setSpirvVersion(options.target, *parser.spirvMinor);
    parser.links |= parser.writesModule;
    parser.invocation.linksStages = parser.links && !parser.invocation.preprocessesOnly;
    for (const std::string& path : parser.inputs) {
        addSource(parser, path);
        if (!parser.isQuiet && !parser.invocation.preprocessesOnly)
            appendText(parser.invocation.inputListing, "{}\n", path);
    }
    if (parser.invocation.jobs.size() > 1 && !parser.outputPath.empty()) {
        throw UsageError{"-o cannot be used with inputs of several stages"};
    }
    return std::move(parser.invocation);
}

}  // namespace shadercook::dropin
