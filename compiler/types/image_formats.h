// SPIR-V's image formats, with their spellings in both languages.
#pragma once

#include <iterator>
#include <string_view>

#include "types/spirv_enums.h"

namespace shadercook {

struct ImageFormatInfo {
    std::string_view glslName;  // The layout qualifier; empty for Unknown
    std::string_view hlslName;  // The argument of vk::image_format
    bool isBasic = false;       // In GLSL ES, and in SPIR-V's Shader capability
};

// Indexed by spv::ImageFormat.
// clang-format off
inline constexpr ImageFormatInfo kImageFormats[] = {
    {"", "unknown", true},
    {"rgba32f", "rgba32f", true}, {"rgba16f", "rgba16f", true}, {"r32f", "r32f", true}, {"rgba8", "rgba8", true},
    {"rgba8_snorm", "rgba8snorm", true},
    {"rg32f", "rg32f"}, {"rg16f", "rg16f"}, {"r11f_g11f_b10f", "r11g11b10f"}, {"r16f", "r16f"},
    {"rgba16", "rgba16"}, {"rgb10_a2", "rgb10a2"}, {"rg16", "rg16"}, {"rg8", "rg8"}, {"r16", "r16"}, {"r8", "r8"},
    {"rgba16_snorm", "rgba16snorm"}, {"rg16_snorm", "rg16snorm"}, {"rg8_snorm", "rg8snorm"},
    {"r16_snorm", "r16snorm"}, {"r8_snorm", "r8snorm"},
    {"rgba32i", "rgba32i", true}, {"rgba16i", "rgba16i", true}, {"rgba8i", "rgba8i", true}, {"r32i", "r32i", true},
    {"rg32i", "rg32i"}, {"rg16i", "rg16i"}, {"rg8i", "rg8i"}, {"r16i", "r16i"}, {"r8i", "r8i"},
    {"rgba32ui", "rgba32ui", true}, {"rgba16ui", "rgba16ui", true}, {"rgba8ui", "rgba8ui", true},
    {"r32ui", "r32ui", true},
    {"rgb10_a2ui", "rgb10a2ui"}, {"rg32ui", "rg32ui"}, {"rg16ui", "rg16ui"}, {"rg8ui", "rg8ui"}, {"r16ui", "r16ui"},
    {"r8ui", "r8ui"},
    {"r64ui", "r64ui"}, {"r64i", "r64i"},
};
// clang-format on
static_assert(std::size(kImageFormats) == spv::ImageFormatR64i + 1);

}  // namespace shadercook
