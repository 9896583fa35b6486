// Parses and prints the names of stages, languages and targets.
#include "shadercook/options.h"

#include <algorithm>
#include <array>

#include "support/ascii.h"

namespace shadercook {

namespace {

struct StageSpellings {
    std::string_view name;
    std::string_view extension;
    std::array<std::string_view, 4> aliases;
};

// In the order of Stage.
constexpr StageSpellings kStages[] = {
    {"vertex", "vert", {"vs"}},
    {"tess_control", "tesc", {"tesscontrol", "hull", "hs"}},
    {"tess_evaluation", "tese", {"tesseval", "domain", "ds"}},
    {"geometry", "geom", {"gs"}},
    {"fragment", "frag", {"pixel", "ps"}},
    {"compute", "comp", {"cs"}},
    {"task", "task", {"amplification", "as"}},
    {"mesh", "mesh", {"ms"}},
    {"ray_generation", "rgen", {"raygeneration", "raygen"}},
    {"intersection", "rint", {"intersect"}},
    {"any_hit", "rahit", {"anyhit"}},
    {"closest_hit", "rchit", {"closesthit", "closest"}},
    {"miss", "rmiss", {}},
    {"callable", "rcall", {}},
    {"library", "", {"lib"}},
};

template <class Matches> std::optional<Stage> findStage(Matches matches) {
    const auto* found = std::ranges::find_if(kStages, matches);
    if (found == std::end(kStages)) return std::nullopt;
    return static_cast<Stage>(found - kStages);
}

}  // namespace

std::string_view getStageName(Stage stage) { return kStages[static_cast<size_t>(stage)].name; }

std::string_view getStageExtension(Stage stage) { return kStages[static_cast<size_t>(stage)].extension; }

std::optional<Stage> parseStage(std::string_view name) {
    if (name.empty()) return std::nullopt;
    return findStage([&](const StageSpellings& stage) {
        return name == stage.name || name == stage.extension || std::ranges::count(stage.aliases, name) != 0;
    });
}

std::optional<Stage> deduceStageFromPath(std::string_view path) {
    if (hasExtension(path, ".glsl") || hasExtension(path, ".hlsl")) path = path.substr(0, path.rfind('.'));
    const size_t dot = path.rfind('.');
    if (dot == std::string_view::npos || dot + 1 == path.size()) return std::nullopt;
    return findStage(
        [&](const StageSpellings& stage) { return equalsIgnoreCase(path.substr(dot + 1), stage.extension); });
}

Language deduceLanguageFromPath(std::string_view path) {
    return hasExtension(path, ".hlsl") || hasExtension(path, ".fx") ? Language::Hlsl : Language::Glsl;
}

std::optional<Target> parseTarget(std::string_view name) {
    constexpr std::pair<std::string_view, Target> kTargets[] = {
        {"vulkan1.0", {Api::Vulkan, 0, 0}}, {"vulkan1.1", {Api::Vulkan, 1, 3}}, {"vulkan1.2", {Api::Vulkan, 2, 5}},
        {"vulkan1.3", {Api::Vulkan, 3, 6}}, {"vulkan1.4", {Api::Vulkan, 4, 6}}, {"opengl", {Api::OpenGl, 0, 0}},
    };
    for (const auto& [spelling, target] : kTargets) {
        if (name == spelling) return target;
    }
    return std::nullopt;
}

}  // namespace shadercook
