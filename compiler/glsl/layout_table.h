// The table of layout qualifiers: the effect of each, and the declarations that it applies to.
#pragma once

#include <span>

#include "glsl/identifiers.h"
#include "types/type_table.h"

namespace shadercook::glsl {

// The kind of declaration that has a layout qualifier. Default has only qualifiers, as in `layout(...) in;`.
enum class LayoutTarget : uint8_t { Variable, Block, Member, Default, BuiltIn };
using LayoutTargetSet = Flags<LayoutTarget, uint8_t>;

// The layout qualifiers that set a Boolean property.
enum class LayoutFlag : uint8_t { PushConstant, ShaderRecord, BufferReference, DescriptorHeap, TileAttachment };

enum class LayoutEffect : uint8_t {
    Packing,
    Majorness,
    Format,
    Flag,
    Mode,
    Decoration,
    Ignored,      // SPIR-V allows the feature without a declaration.
    Unsupported,  // SPIR-V cannot express it.
    // The following take a value.
    Number,  // Sets `field`.
    ReferenceAlignment,
    ModeWithValue,
    DecorationWithValue,
    IgnoredWithValue,
    WorkgroupSize,  // For these three, `code` is the dimension.
    WorkgroupSizeId,
    TileRate,
};

// Consecutive rows may have the same name, for different stages or storage qualifiers.
struct LayoutRow {
    std::string_view name;  // Case-insensitive
    LayoutEffect effect;
    uint32_t code;  // A LayoutRule, Qualifier, ImageFormat, LayoutFlag, ExecutionMode or Decoration, by `effect`
    LayoutTargetSet targets;
    StorageSet storages;
    Feature feature = Feature::Always;
    Stages stages = kAllStages;
    uint32_t Qualifiers::* field = nullptr;
    uint32_t minimum = 0;
    uint32_t maximum = INT32_MAX;
    spv::BuiltIn builtIn = spv::BuiltInMax;  // For LayoutTarget::BuiltIn
    Scalar sampledType = Scalar::F32;        // The sampled type of an image format
    spv::Capability capability = spv::CapabilityShader;

    bool takesValue() const { return effect >= LayoutEffect::Number; }
};

uint16_t findLayoutRow(std::string_view name);  // The index of the first match, or kNoRow
std::span<const LayoutRow> getLayoutRows();

}  // namespace shadercook::glsl
