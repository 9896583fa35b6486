// bench_variants MANIFEST: prints one tab-separated line for each variant: the name of the peer for its language, then
// that peer's arguments, without the output file and the optimization level.
#include <cstdio>

#include "bench/workload.h"
#include "support/text.h"

namespace shadercook::bench {
namespace {

struct PeerStage {
    const char* glslc;
    const char* dxc;
};

// In the order of Stage.
constexpr PeerStage kStages[] = {
    {"vert", "vs"},   {"tesc", "hs"},   {"tese", "ds"},   {"geom", "gs"},   {"frag", "ps"},
    {"comp", "cs"},   {"task", "as"},   {"mesh", "ms"},   {"rgen", "lib"},  {"rint", "lib"},
    {"rahit", "lib"}, {"rchit", "lib"}, {"rmiss", "lib"}, {"rcall", "lib"}, {"", "lib"},
};

std::string formatGlslcFlags(const Options& options) {
    return formatText(
        "glslc\t-fshader-stage={}\t--target-env={}\t-fauto-bind-uniforms\t-fauto-map-locations",
        kStages[static_cast<size_t>(options.stage)].glslc,
        options.target.api == Api::OpenGl ? "opengl" : formatText("vulkan1.{}", options.target.vulkanMinor));
}

std::string formatDxcFlags(const Options& options) {
    const HlslOptions& hlsl = options.hlsl;
    std::string flags = formatText("dxc\t-spirv\t-T\t{}_{}_{}\t-HV\t{}\t-fspv-target-env=vulkan1.{}",
                                   kStages[static_cast<size_t>(options.stage)].dxc, hlsl.shaderModel / 10,
                                   hlsl.shaderModel % 10, hlsl.version, options.target.vulkanMinor);
    if (options.stage != Stage::Library) appendText(flags, "\t-E\t{}", options.sourceEntry);
    if (hlsl.native16Bit) flags += "\t-enable-16bit-types";
    if (hlsl.rowMajor) flags += "\t-Zpr";
    constexpr const char* kLayouts[] = {"", "\t-fvk-use-dx-layout", "\t-fvk-use-gl-layout", "\t-fvk-use-scalar-layout"};
    flags += kLayouts[static_cast<size_t>(hlsl.layout)];
    for (const RegisterShift& shift : hlsl.registerShifts) {
        appendText(flags, "\t-fvk-{}-shift\t{}\t{}", "tsbu"[static_cast<size_t>(shift.registers)], shift.shift,
                   shift.space ? std::to_string(*shift.space) : "all");
    }
    return flags;
}

std::string formatPeerCommand(const Variant& variant) {
    const Options& options = variant.shader->compileOptions;
    std::string command = options.language == Language::Glsl ? formatGlslcFlags(options) : formatDxcFlags(options);
    for (const Define& define : variant.defines) {
        if (!define.undefine) appendText(command, "\t-D{}={}", define.name, define.value);
    }
    for (const std::string& directory : options.includeDirs) appendText(command, "\t-I{}", directory);
    for (const std::string& source : variant.shader->sources) appendText(command, "\t{}", source);
    return command;
}

}  // namespace
}  // namespace shadercook::bench

int main(int argc, char** argv) {
    if (argc != 2) return 2;
    const shadercook::bench::Workload workload(argv[1]);
    for (const auto& variant : workload.variants) std::puts(shadercook::bench::formatPeerCommand(variant).c_str());
}
