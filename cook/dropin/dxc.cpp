// The flag table and the defaults of `shadercook dxc`.
#include <algorithm>

#include "cook/dropin/argument_parser.h"
#include "support/paths.h"
#include "support/text.h"

namespace shadercook::dropin {

namespace {

constexpr uint16_t kHlsl202x = 2029;

struct DxcParser : ArgumentParser {
    DxcParser(std::span<const std::string> args, std::span<const FlagDefinition> flags)
        : ArgumentParser(args, flags, "shadercook dxc -spirv -T PROFILE [options] FILE") {
        acceptsSlashes = true;
        defaultMacroValue = "1";
    }
    void addInput(std::string_view path) override { inputs.emplace_back(path == "-" ? kStandardInput : path); }

    std::vector<std::string> inputs;
    std::string_view modulePath, listingPath, headerPath, arrayName, preprocessedPath, depfilePath;
    bool emitsSpirv = false;
    bool hasProfile = false;
    bool hasDebugFlag = false;  // -Zi
    bool hasDebugKind = false;  // -fspv-debug, which overrides -Zi
    bool preprocesses = false;
    bool onlyListsDependencies = false;
    bool writesDepfile = false;
};

DxcParser& getToolParser(ArgumentParser& parser) { return static_cast<DxcParser&>(parser); }

// Parses a profile such as "ps_6_0". As in DXC, shader models below 6.0 are promoted to 6.0.
void setProfile(ArgumentParser& parser) {
    const std::string_view profile = parser.value;
    const size_t first = profile.find('_');
    if (first == std::string_view::npos || profile.rfind('_') != first + 2)
        parser.rejectValue(profile, "a profile such as ps_6_0, with shader model 4 to 6");
    const uint32_t major = parser.parseNumber(profile.substr(first + 1, 1));
    const uint32_t minor = profile.ends_with("_x") ? 9 : std::min(parser.parseNumber(profile.substr(first + 3)), 9U);
    if (major < 4 || major > 6) parser.rejectValue(profile, "a profile such as ps_6_0, with shader model 4 to 6");
    parser.options.stage = parser.requireValue(parseStage(profile.substr(0, first)));
    parser.options.hlsl.shaderModel = static_cast<uint8_t>(major == 6 ? 60 + minor : 60);
    getToolParser(parser).hasProfile = true;
}

void setLanguageVersion(ArgumentParser& parser) {
    parser.options.hlsl.version = parser.parseChoice<uint16_t>(
        {{"2016", 2016}, {"2017", 2017}, {"2018", 2018}, {"2021", 2021}, {"202x", kHlsl202x}});
}

void setTarget(ArgumentParser& parser) {
    if (parser.value == "vulkan1.1spirv1.4") {
        parser.options.target = {Api::Vulkan, 1, 4};
    } else {
        parser.options.target =
            parser.requireValue(parseTarget(parser.value == "universal1.5" ? "vulkan1.2" : parser.value));
    }
    if (parser.options.target.api != Api::Vulkan) parser.rejectValue(parser.value);
}

void setDebugKind(ArgumentParser& parser) {
    using enum DebugInfo;
    getToolParser(parser).hasDebugKind = true;
    parser.parseChoice<void (*)(ArgumentParser&)>({{"tool", raiseDebugInfo<Names>},
                                                   {"file", raiseDebugInfo<Lines>},
                                                   {"source", raiseDebugInfo<Sources>},
                                                   {"line", raiseDebugInfo<Sources>},
                                                   {"vulkan", addDebugInfoWithoutSource},
                                                   {"vulkan-with-source", raiseDebugInfo<Full>},
                                                   {"rich", addDebugInfoWithoutSource},
                                                   {"rich-with-source", raiseDebugInfo<Full>}})(parser);
}

template <RegisterClass Registers> void shiftRegisters(ArgumentParser& parser) {
    RegisterShift shift{Registers, parser.parseNumber(parser.value), std::nullopt};
    if (const std::string_view space = parser.takeArgument(); space != "all") shift.space = parser.parseNumber(space);
    parser.options.hlsl.registerShifts.push_back(shift);
}

template <std::optional<DescriptorSlot> HlslOptions::* Slot> void setSlotOption(ArgumentParser& parser) {
    const uint32_t binding = parser.parseNumber(parser.value);
    parser.options.hlsl.*Slot = DescriptorSlot{parser.parseNumber(parser.takeArgument()), binding};
}

void bindRegister(ArgumentParser& parser) {
    RegisterBinding binding = parser.requireValue(parseRegister(parser.value));
    binding.space = parser.parseNumber(parser.takeArgument());
    binding.slot.binding = parser.parseNumber(parser.takeArgument());
    binding.slot.set = parser.parseNumber(parser.takeArgument());
    parser.options.hlsl.registerBindings.push_back(binding);
}

using enum ValueSyntax;
// clang-format off
constexpr FlagDefinition kFlags[] = {
    {"-spirv", None, "", "Generate SPIR-V; required", setToolFlag<&DxcParser::emitsSpirv>},
    {"-T", JoinedOrSeparate, "PROFILE", "The stage and shader model, as in ps_6_6 or lib_6_3", setProfile},
    {"-E", JoinedOrSeparate, "NAME", "The entry point; default main", [](ArgumentParser& parser) { parser.options.sourceEntry = parser.value; }},
    {"-fspv-entrypoint-name=", Joined, "NAME", "The entry point's name in the module", [](ArgumentParser& parser) { parser.options.moduleEntry = parser.value; }},
    {"-Fo", JoinedOrSeparate, "FILE", "Write the module", storeValue<&DxcParser::modulePath>},
    {"-Fc", JoinedOrSeparate, "FILE", "Write the disassembly; with no output it is printed", storeValue<&DxcParser::listingPath>},
    {"-Fh", JoinedOrSeparate, "FILE", "Write the module as a C array", storeValue<&DxcParser::headerPath>},
    {"-Vn", JoinedOrSeparate, "NAME", "The array's name; default g_ENTRY", storeValue<&DxcParser::arrayName>},
    {"-Fe", JoinedOrSeparate, "FILE", "Write diagnostics to FILE", [](ArgumentParser& parser) { parser.invocation.diagnosticsPath = parser.value; }},
    {"-P", None, "", "Only preprocess", setToolFlag<&DxcParser::preprocesses>},
    {"-Fi", JoinedOrSeparate, "FILE", "The output of -P; default NAME.i", storeValue<&DxcParser::preprocessedPath>},
    {"-M", None, "", "Only list the dependencies, as a Make rule", setToolFlag<&DxcParser::onlyListsDependencies>},
    {"-MD", None, "", "Compile, and write the dependencies too", setToolFlag<&DxcParser::writesDepfile>},
    {"-MF", JoinedOrSeparate, "FILE", "The path of the depfile; default NAME.d", storeValue<&DxcParser::depfilePath>},
    {"-D", JoinedOrSeparate, "NAME[=VALUE]", "Define a macro", addDefine},
    {"-I", JoinedOrSeparate, "DIR", "Search DIR for includes", addIncludeDir},
    {"-HV", JoinedOrSeparate, "YEAR", "2016, 2017, 2018, 2021 (the default) or 202x", setLanguageVersion},
    {"-fspv-target-env=", Joined, "ENV", "vulkan1.0 (the default) to vulkan1.4, or vulkan1.1spirv1.4", setTarget},
    {"-fspv-extension=", Joined, "NAME", "Allow only the SPIR-V extensions listed with this flag",
     [](ArgumentParser& parser) { parser.options.allowedExtensions.emplace_back(parser.value); }},
    {"-O3 -O2 -O1 -O", None, "", "Optimize (the default)", setOption<&Options::optimize, true>},
    {"-O0 -Od", None, "", "Optimize only to legalize HLSL", setOption<&Options::optimize, false>},
    {"-Zi", None, "", "Add line numbers and the source", setToolFlag<&DxcParser::hasDebugFlag>},
    {"-fspv-debug=", Joined, "KIND", "file, source, line, or for a debugger vulkan or vulkan-with-source", setDebugKind},
    {"-Vd", None, "", "Do not validate the module", [](ArgumentParser& parser) { parser.invocation.validates = false; }},
    {"-WX", None, "", "Make warnings errors", [](ArgumentParser& parser) { parser.options.warnings.allAreErrors = true; }},
    {"-W", Joined, "error[=NAME]|no-NAME", "Make warnings errors, or disable one", setWarning},
    {"-no-warnings -w", None, "", "Suppress all warnings", silenceWarnings},
    {"-enable-16bit-types", None, "", "Make half and the min16 types 16 bits wide", setHlslOption<&HlslOptions::native16Bit, true>},
    {"-Gis", None, "", "Use strict IEEE arithmetic", setHlslOption<&HlslOptions::strictIeee, true>},
    {"-flegacy-macro-expansion", None, "", "Expand arguments before ## pastes them", setHlslOption<&HlslOptions::expandsBeforePasting, true>},
    {"-Zpr", None, "", "Make matrices row-major", setHlslOption<&HlslOptions::rowMajor, true>},
    {"-Zpc", None, "", "Make matrices column-major (the default)", setHlslOption<&HlslOptions::rowMajor, false>},
    {"-fvk-use-dx-layout", None, "", "Use Direct3D's buffer layout", setHlslOption<&HlslOptions::layout, BufferLayout::Dx>},
    {"-fvk-use-gl-layout", None, "", "Use the std140 and std430 buffer layouts", setHlslOption<&HlslOptions::layout, BufferLayout::Gl>},
    {"-fvk-use-scalar-layout", None, "", "Use the scalar buffer layout", setHlslOption<&HlslOptions::layout, BufferLayout::Scalar>},
    {"-fvk-t-shift", Separate, "N SPACE|all", "Add N to the bindings of t registers", shiftRegisters<RegisterClass::T>},
    {"-fvk-s-shift", Separate, "N SPACE|all", "Likewise for s", shiftRegisters<RegisterClass::S>},
    {"-fvk-b-shift", Separate, "N SPACE|all", "Likewise for b", shiftRegisters<RegisterClass::B>},
    {"-fvk-u-shift", Separate, "N SPACE|all", "Likewise for u", shiftRegisters<RegisterClass::U>},
    {"-fvk-bind-register -vkbr", Separate, "REGISTER SPACE BINDING SET", "Bind one register", bindRegister},
    {"-fvk-bind-globals", Separate, "BINDING SET", "Bind $Globals", setSlotOption<&HlslOptions::globalsSlot>},
    {"-fvk-bind-resource-heap", Separate, "BINDING SET", "Bind the resource heap", setSlotOption<&HlslOptions::resourceHeapSlot>},
    {"-fvk-bind-sampler-heap", Separate, "BINDING SET", "Bind the sampler heap", setSlotOption<&HlslOptions::samplerHeapSlot>},
    {"-fvk-bind-counter-heap", Separate, "BINDING SET", "Bind the heap's counters", setSlotOption<&HlslOptions::counterHeapSlot>},
    {"-auto-binding-space", Separate, "N", "The default descriptor set",
     [](ArgumentParser& parser) { parser.options.hlsl.defaultSpace = parser.parseNumber(parser.value); }},
    {"-fvk-invert-y", None, "", "Negate the position's y", setOption<&Options::invertY, true>},
    {"-fvk-use-dx-position-w", None, "", "Use Direct3D's definition of SV_Position.w", setHlslOption<&HlslOptions::dxPositionW, true>},
    {"-fvk-support-nonzero-base-vertex", None, "", "Count SV_VertexID from 0", setHlslOption<&HlslOptions::zeroBasedVertexId, true>},
    {"-fvk-support-nonzero-base-instance", None, "", "Count SV_InstanceID from 0",
     setHlslOption<&HlslOptions::zeroBasedInstanceId, true>},
    {"-fspv-use-vulkan-memory-model", None, "", "Use Vulkan's memory model", setOption<&Options::vulkanMemoryModel, true>},
    {"-fspv-preserve-bindings", None, "", "Keep unused resources", setOption<&Options::keepsResources, true>},
    {"-fspv-preserve-interface", None, "", "Keep unused inputs and outputs", setOption<&Options::keepsInterface, true>},
    {"-fspv-reflect", None, "", "Record the semantics of inputs and outputs", setOption<&Options::recordsSemantics, true>},
    {"--version -version", None, "", "Show the version", [](ArgumentParser&) { throw PrintAndExit{"shadercook " SHADERCOOK_VERSION " as dxc\n"}; }},
    {"--help -help -?", None, "", "Show this text", showHelp},
    {"-nologo -Ges -Gfa -Gfp -Zs -Zss -Zsb -Qembed_debug -Qsource_in_debug_module -Qstrip_debug -Qstrip_priv -Qstrip_reflect "
     "-Qstrip_rootsignature -Qunused-arguments -all-resources-bound -all_resources_bound -res-may-alias -res_may_alias "
     "-pack-optimized -pack_optimized -pack-prefix-stable -pack_prefix_stable -flegacy-resource-reservation "
     "-no-legacy-cbuf-layout -disable-payload-qualifiers -enable-payload-qualifiers -disable-lifetime-markers "
     "-enable-lifetime-markers -fdiagnostics-show-option -fno-diagnostics-show-option -fspv-reduce-load-size "
     "-fspv-fix-func-call-arguments -fvk-stage-io-order=decl -ffinite-math-only -fno-finite-math-only", None, "", nullptr, ignoreFlag},
    {"-rootsig-define -force-rootsig-ver -force_rootsig_ver -validator-version", Separate, "", nullptr, ignoreFlag},
    {"-Cc -Fd -Fre -Frs -Fsh -Gec -H -Lx -Ni -No -Oconfig -Odump -Vi -ast-dump -fcgl -denorm -encoding -exports "
     "-export-shaders-only -default-linkage -ignore-line-directives -fvk-auto-shift-bindings -fvk-stage-io-order "
     "-fspv-enable-maximal-reconvergence -fspv-flatten-resource-arrays -fspv-max-id -fspv-print-all -fspv-use-descriptor-heap "
     "-fspv-use-legacy-buffer-matrix-order -fspv-use-unknown-image-format -metal", Joined, "", nullptr, rejectFlag},
};
// clang-format on

std::vector<Output> getOutputs(const DxcParser& parser, const std::string& source) {
    std::vector<Output> outputs;
    const auto add = [&](OutputFormat format, std::string_view path, std::string_view name = {}) {
        if (!path.empty()) outputs.push_back({format, std::string(path), std::string(name)});
    };
    const std::string_view target = !parser.modulePath.empty()   ? parser.modulePath
                                    : !parser.headerPath.empty() ? parser.headerPath
                                                                 : source;
    if (parser.onlyListsDependencies) {
        add(OutputFormat::Dependencies, parser.depfilePath.empty() ? kStandardOutput : parser.depfilePath, target);
        return outputs;
    }
    const auto getPathOrDefault = [&](std::string_view explicitValue, std::string_view extension) {
        return explicitValue.empty() ? joinPath(getParentPath(source), getFileStem(source)).append(extension)
                                     : std::string(explicitValue);
    };
    if (parser.writesDepfile || !parser.depfilePath.empty())
        add(OutputFormat::Dependencies, getPathOrDefault(parser.depfilePath, ".d"), target);
    if (parser.preprocesses) {
        add(OutputFormat::Preprocessed, getPathOrDefault(parser.preprocessedPath, ".i"));
        return outputs;
    }
    const bool printsListing = parser.modulePath.empty() && parser.headerPath.empty() && parser.listingPath.empty();
    add(OutputFormat::Disassembly, printsListing ? kStandardOutput : parser.listingPath);
    add(OutputFormat::ByteArray, parser.headerPath,
        parser.arrayName.empty() ? "g_" + parser.options.sourceEntry : parser.arrayName);
    add(OutputFormat::Binary, parser.modulePath);
    return outputs;
}

}  // namespace

Invocation parseDxcArguments(std::span<const std::string> args) {
    DxcParser parser(args, kFlags);
    Options& options = parser.options;
    options.language = Language::Hlsl;
    options.target = {Api::Vulkan, 0, 0};
    options.optimize = true;
    parser.invocation.validates = true;
    parser.parseArguments();
    if (parser.hasDebugFlag && !parser.hasDebugKind) options.debugInfo = DebugInfo::Sources;

    // Older DXC releases take the output path of -P as the next argument.
    const std::vector<std::string>& inputs = parser.inputs;
    if (const auto flag = std::ranges::find(args, "-P"); inputs.size() == 2 && args.end() - flag > 1) {
        parser.preprocessedPath = flag[1];
        std::erase(parser.inputs, flag[1]);
    }
    if (inputs.size() != 1) throw UsageError{formatText("expected 1 input file, got {}", inputs.size())};
    parser.invocation.preprocessesOnly = parser.preprocesses || parser.onlyListsDependencies;
    if (!parser.invocation.preprocessesOnly) {
        if (!parser.emitsSpirv) throw UsageError{"missing -spirv: shadercook generates only SPIR-V"};
        if (!parser.hasProfile) throw UsageError{"missing target profile: expected -T PROFILE, such as -T ps_6_0"};
    }
    if (options.hlsl.native16Bit && parser.hasProfile &&
        (options.hlsl.shaderModel < 62 || options.hlsl.version < 2018)) {
        throw UsageError{
            formatText("-enable-16bit-types requires shader model 6.2 and HLSL 2018 or later, got {}.{} and {}",
                       options.hlsl.shaderModel / 10, options.hlsl.shaderModel % 10, options.hlsl.version)};
    }
    parser.invocation.jobs.push_back({options, inputs, getOutputs(parser, inputs[0])});
    return std::move(parser.invocation);
}

}  // namespace shadercook::dropin
