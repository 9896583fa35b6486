#include "fuzz/targets.h"

#include <algorithm>

namespace shadercook::fuzz {

const Target* findTarget(std::string_view name) {
    static constexpr Target kTargets[] = {
        {"preprocessor", true, checkPreprocessor},
        {"glsl", true, checkGlsl},
        {"hlsl", true, checkHlsl},
        {"toml", true, checkToml},
        {"shadermake", true, checkShaderMake},
        {"archive", false, checkArchive},
        {"state", false, checkState},
    };
    const auto* found = std::ranges::find(kTargets, name, &Target::name);
    return found == std::end(kTargets) ? nullptr : found;
}

}  // namespace shadercook::fuzz
