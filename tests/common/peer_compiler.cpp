#include "common/peer_compiler.h"

#include <algorithm>
#include <deque>
#include <shaderc/shaderc.hpp>

#include "support/paths.h"

namespace shadercook::test {

namespace {

// In the order of Stage.
constexpr shaderc_shader_kind kKinds[] = {
    shaderc_vertex_shader,       shaderc_tess_control_shader, shaderc_tess_evaluation_shader,
    shaderc_geometry_shader,     shaderc_fragment_shader,     shaderc_compute_shader,
    shaderc_task_shader,         shaderc_mesh_shader,         shaderc_raygen_shader,
    shaderc_intersection_shader, shaderc_anyhit_shader,       shaderc_closesthit_shader,
    shaderc_miss_shader,         shaderc_callable_shader,     shaderc_glsl_infer_from_source,
};

class Includer : public shaderc::CompileOptions::IncluderInterface {
public:
    Includer(FileReader& files, std::span<const std::string> directories) : files_(files), directories_(directories) {}

    shaderc_include_result* GetInclude(const char* name, shaderc_include_type type, const char* from, size_t) override {
        Include& include = includes_.emplace_back();
        const auto tryDirectory = [&](std::string_view directory) {
            include.path = joinPath(directory, name);
            return !files_.read(include.path, include.text);
        };
        const bool found = (type == shaderc_include_type_relative && tryDirectory(getParentPath(from))) ||
                           std::ranges::any_of(directories_, tryDirectory);
        if (!found) include = {"", "no such file"};
        include.result = {include.path.data(), include.path.size(), include.text.data(), include.text.size()};
        return &include.result;
    }

    void ReleaseInclude(shaderc_include_result*) override {}

private:
    struct Include {
        std::string path;
        std::string text;
        shaderc_include_result result{};
    };

    FileReader& files_;
    std::span<const std::string> directories_;
    std::deque<Include> includes_;
};

}  // namespace

CompileOutput compileWithPeer(const Job& job, FileReader& files) {
    static const shaderc::Compiler compiler;
    const Options& options = *job.options;
    std::string text;
    if (job.sources.size() != 1 || files.read(job.sources[0], text))
        return {.messages = "the job must have exactly one readable source\n"};

    shaderc::CompileOptions compileOptions;
    if (options.target.api == Api::OpenGl) {
        compileOptions.SetTargetEnvironment(shaderc_target_env_opengl, shaderc_env_version_opengl_4_5);
    } else {
        compileOptions.SetTargetEnvironment(
            shaderc_target_env_vulkan, shaderc_env_version_vulkan_1_0 | uint32_t{options.target.vulkanMinor} << 12);
    }
    compileOptions.SetOptimizationLevel(options.optimize ? shaderc_optimization_level_performance
                                                         : shaderc_optimization_level_zero);
    compileOptions.SetAutoBindUniforms(true);
    compileOptions.SetAutoMapLocations(true);
    compileOptions.SetIncluder(std::make_unique<Includer>(files, options.includeDirs));
    for (const Define& define : job.defines) {
        if (!define.undefine) compileOptions.AddMacroDefinition(std::string(define.name), std::string(define.value));
    }
    const auto result = compiler.CompileGlslToSpv(text, kKinds[static_cast<size_t>(options.stage)],
                                                  job.sources[0].c_str(), compileOptions);
    return {result.GetCompilationStatus() == shaderc_compilation_status_success,
            {result.begin(), result.end()},
            result.GetErrorMessage()};
}

}  // namespace shadercook::test
