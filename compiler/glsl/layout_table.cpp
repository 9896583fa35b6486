#include "glsl/layout_table.h"

#include <algorithm>
#include <array>

#include "support/ascii.h"
#include "types/image_formats.h"

namespace shadercook::glsl {

namespace {

using F = Feature;
using enum Stage;

constexpr LayoutTargetSet kDeclarations{LayoutTarget::Variable, LayoutTarget::Block};
constexpr LayoutTargetSet kDeclarationsAndMembers = kDeclarations | LayoutTarget::Member;
constexpr LayoutTargetSet kAnyTarget =
    kDeclarationsAndMembers | LayoutTargetSet{LayoutTarget::Default, LayoutTarget::BuiltIn};

constexpr StorageSet kResources{Storage::Uniform, Storage::Buffer, Storage::Inline};
constexpr StorageSet kMemory = kResources | Storage::Shared;
constexpr StorageSet kVaryings{Storage::In, Storage::Out};
constexpr StorageSet kOtherStorageWithLocation{
    Storage::RayPayload,         Storage::RayPayloadIn,         Storage::CallableData, Storage::CallableDataIn,
    Storage::HitObjectAttribute, Storage::HitObjectAttributeNv, Storage::TileImage,    Storage::Inline};

constexpr uint32_t kMaxLocation = 4094;

constexpr LayoutRow makeNumberRow(std::string_view name, uint32_t Qualifiers::* field, LayoutTargetSet targets,
                                  StorageSet storages, Feature feature, uint32_t maximum = INT32_MAX,
                                  Stages stages = kAllStages) {
    return {name, LayoutEffect::Number, 0, targets, storages, feature, stages, field, 0, maximum};
}
constexpr LayoutRow makePackingRow(std::string_view name, LayoutRule rule, Feature feature) {
    return {name,
            LayoutEffect::Packing,
            static_cast<uint32_t>(rule),
            {LayoutTarget::Block, LayoutTarget::Default},
            kMemory,
            feature};
}
constexpr LayoutRow makeMajornessRow(std::string_view name, Qualifier qualifier) {
    return {name,
            LayoutEffect::Majorness,
            static_cast<uint32_t>(qualifier),
            {LayoutTarget::Block, LayoutTarget::Member, LayoutTarget::Default},
            kMemory};
}
constexpr LayoutRow makeBlockFlagRow(std::string_view name, LayoutFlag flag, Storage storage, Feature feature,
                                     Stages stages = kAllStages) {
    return {name, LayoutEffect::Flag, static_cast<uint32_t>(flag), LayoutTarget::Block, storage, feature, stages};
}
constexpr LayoutRow makeFormatRow(spv::ImageFormat format) {
    const ImageFormatInfo& info = kImageFormats[format];
    const Scalar texel = getFormatScalar(format);
    const Feature feature = getBitWidth(texel) == 64 ? F::ImageInt64 : info.isBasic ? F::Images : F::Desktop;
    LayoutRow row{info.glslName,          LayoutEffect::Format, static_cast<uint32_t>(format),
                  LayoutTarget::Variable, Storage::Uniform,     feature};
    row.sampledType = texel;
    return row;
}
constexpr LayoutRow makeModeRow(std::string_view name, spv::ExecutionMode value, Storage storage, Stages stages,
                                Feature feature = F::Always) {
    return {name, LayoutEffect::Mode, static_cast<uint32_t>(value), LayoutTarget::Default, storage, feature, stages};
}
constexpr LayoutRow makeModeWithValueRow(std::string_view name, spv::ExecutionMode value, Storage storage,
                                         Stages stages, uint32_t minimum, uint32_t maximum,
                                         Feature feature = F::Always) {
    LayoutRow row = makeModeRow(name, value, storage, stages, feature);
    row.effect = LayoutEffect::ModeWithValue;
    row.minimum = minimum;
    row.maximum = maximum;
    return row;
}
constexpr LayoutRow makeBuiltInModeRow(std::string_view name, spv::ExecutionMode value, spv::BuiltIn builtIn,
                                       Feature feature) {
    LayoutRow row{name,    LayoutEffect::Mode, static_cast<uint32_t>(value), LayoutTarget::BuiltIn, kVaryings, feature,
                  Fragment};
    row.builtIn = builtIn;
    return row;
}
constexpr LayoutRow makeWorkgroupSizeRow(std::string_view name, uint32_t dimension) {
    return {name,
            LayoutEffect::WorkgroupSize,
            dimension,
            LayoutTarget::Default,
            Storage::In,
            F::Always,
            kWorkgroupStages,
            nullptr,
            1};
}
constexpr LayoutRow makeWorkgroupSizeIdRow(std::string_view name, uint32_t dimension) {
    return {name,
            LayoutEffect::WorkgroupSizeId,
            dimension,
            LayoutTarget::Default,
            Storage::In,
            F::Always,
            kWorkgroupStages};
}
constexpr LayoutRow makeBlendRow(std::string_view name) {
    return {name, LayoutEffect::Ignored, 0, LayoutTarget::Default, Storage::Out, F::BlendEquationAdvanced, Fragment};
}
constexpr LayoutRow withCapability(spv::Capability capability, LayoutRow row) {
    row.capability = capability;
    return row;
}
constexpr LayoutRow makeBuiltInDecorationRow(std::string_view name, LayoutEffect effect, spv::Decoration value,
                                             spv::BuiltIn builtIn, Feature feature) {
    LayoutRow row{name, effect, static_cast<uint32_t>(value), LayoutTarget::BuiltIn, Storage::Out, feature};
    row.builtIn = builtIn;
    return row;
}
constexpr LayoutRow makeTileRateRow(std::string_view name, uint32_t dimension) {
    return {name,
            LayoutEffect::TileRate,
            dimension,
            LayoutTarget::Default,
            Storage::In,
            F::TileShadingQcom,
            Compute,
            nullptr,
            1};
}
constexpr LayoutRow makeUnsupportedRow(std::string_view name) { return {name, LayoutEffect::Unsupported, 0, {}, {}}; }

// clang-format off
constexpr LayoutRow kRows[] = {
    makeNumberRow("location", &Qualifiers::location, kDeclarations, kVaryings | kOtherStorageWithLocation, F::Always, kMaxLocation),
    makeNumberRow("location", &Qualifiers::location, LayoutTarget::Member, kVaryings, F::Always, kMaxLocation),
    makeNumberRow("location", &Qualifiers::location, LayoutTarget::Variable, Storage::Uniform, F::UniformLocations),
    makeNumberRow("binding", &Qualifiers::binding, kDeclarations, kResources, F::BindingLayout),
    makeNumberRow("set", &Qualifiers::set, kDeclarations, kResources, F::Always),
    makeNumberRow("component", &Qualifiers::component, {LayoutTarget::Variable, LayoutTarget::Member}, kVaryings, F::EnhancedLayouts, 3),
    makeNumberRow("index", &Qualifiers::index, LayoutTarget::Variable, Storage::Out, F::DualSourceBlending, 1, Fragment),
    makeNumberRow("offset", &Qualifiers::offset, LayoutTarget::Member, kMemory, F::Always),
    makeNumberRow("offset", &Qualifiers::offset, LayoutTarget::Variable, Storage::Uniform, F::AtomicCounters),
    makeNumberRow("align", &Qualifiers::align, {LayoutTarget::Block, LayoutTarget::Member}, kMemory, F::Always),
    makeNumberRow("constant_id", &Qualifiers::specId, LayoutTarget::Variable, Storage::Const, F::Always),
    makeNumberRow("input_attachment_index", &Qualifiers::inputAttachment, LayoutTarget::Variable, Storage::Uniform, F::Vulkan),
    makeNumberRow("xfb_buffer", &Qualifiers::xfbBuffer, kAnyTarget, Storage::Out, F::EnhancedLayouts, 3, kVertexProcessingStages),
    makeNumberRow("xfb_stride", &Qualifiers::xfbStride, kAnyTarget, Storage::Out, F::EnhancedLayouts, INT32_MAX, kVertexProcessingStages),
    makeNumberRow("xfb_offset", &Qualifiers::offset, kDeclarationsAndMembers | LayoutTarget::BuiltIn, Storage::Out, F::EnhancedLayouts, INT32_MAX, kVertexProcessingStages),
    makeNumberRow("stream", &Qualifiers::stream, kDeclarationsAndMembers | LayoutTarget::Default, Storage::Out, F::Always, 3, Geometry),

    makePackingRow("std140", LayoutRule::Std140, F::Always),
    makePackingRow("std430", LayoutRule::Std430, F::Always),
    makePackingRow("scalar", LayoutRule::Scalar, F::ScalarBlockLayout),
    makeUnsupportedRow("shared"),
    makeUnsupportedRow("packed"),
    makeMajornessRow("row_major", Qualifier::RowMajor),
    makeMajornessRow("column_major", Qualifier::ColumnMajor),
    makeBlockFlagRow("push_constant", LayoutFlag::PushConstant, Storage::Uniform, F::Vulkan),
    makeBlockFlagRow("shaderRecordEXT", LayoutFlag::ShaderRecord, Storage::Buffer, F::RayTracing, kRayStages),
    withCapability(newspv::CapabilityShaderInvocationReorderEXT, {"hitObjectShaderRecordEXT", LayoutEffect::Decoration, newspv::DecorationHitObjectShaderRecordBufferEXT, LayoutTarget::Block, Storage::Buffer, F::Reorder, kTracingStages}),
    makeBlockFlagRow("buffer_reference", LayoutFlag::BufferReference, Storage::Buffer, F::BufferReference),
    {"buffer_reference_align", LayoutEffect::ReferenceAlignment, 0, LayoutTarget::Block, Storage::Buffer, F::BufferReference},

    makeWorkgroupSizeRow("local_size_x", 0),
    makeWorkgroupSizeRow("local_size_y", 1),
    makeWorkgroupSizeRow("local_size_z", 2),
    makeWorkgroupSizeIdRow("local_size_x_id", 0),
    makeWorkgroupSizeIdRow("local_size_y_id", 1),
    makeWorkgroupSizeIdRow("local_size_z_id", 2),
    makeModeRow("derivative_group_quadsKHR", spv::ExecutionModeDerivativeGroupQuadsNV, Storage::In, kWorkgroupStages, F::ComputeDerivatives),
    makeModeRow("derivative_group_linearKHR", spv::ExecutionModeDerivativeGroupLinearNV, Storage::In, kWorkgroupStages, F::ComputeDerivatives),
    makeModeRow("derivative_group_quadsNV", spv::ExecutionModeDerivativeGroupQuadsNV, Storage::In, Compute, F::ComputeDerivativesNv),
    makeModeRow("derivative_group_linearNV", spv::ExecutionModeDerivativeGroupLinearNV, Storage::In, Compute, F::ComputeDerivativesNv),

    makeModeRow("points", spv::ExecutionModeInputPoints, Storage::In, Geometry),
    makeModeRow("points", spv::ExecutionModeOutputPoints, Storage::Out, {Geometry, Mesh}),
    makeModeRow("lines", spv::ExecutionModeInputLines, Storage::In, Geometry),
    makeModeRow("lines", spv::ExecutionModeOutputLinesEXT, Storage::Out, Mesh),
    makeModeRow("triangles", spv::ExecutionModeTriangles, Storage::In, {Geometry, TessEvaluation}),
    makeModeRow("triangles", spv::ExecutionModeOutputTrianglesEXT, Storage::Out, Mesh),
    makeModeRow("lines_adjacency", spv::ExecutionModeInputLinesAdjacency, Storage::In, Geometry),
    makeModeRow("triangles_adjacency", spv::ExecutionModeInputTrianglesAdjacency, Storage::In, Geometry),
    makeModeRow("line_strip", spv::ExecutionModeOutputLineStrip, Storage::Out, Geometry),
    makeModeRow("triangle_strip", spv::ExecutionModeOutputTriangleStrip, Storage::Out, Geometry),
    makeModeWithValueRow("invocations", spv::ExecutionModeInvocations, Storage::In, Geometry, 1, 1024, F::GeometryInvocations),
    makeModeWithValueRow("max_vertices", spv::ExecutionModeOutputVertices, Storage::Out, {Geometry, Mesh}, 0, 1U << 16),
    makeModeWithValueRow("max_primitives", spv::ExecutionModeOutputPrimitivesEXT, Storage::Out, Mesh, 0, 1U << 16),
    makeModeWithValueRow("vertices", spv::ExecutionModeOutputVertices, Storage::Out, TessControl, 1, 32),
    makeModeRow("quads", spv::ExecutionModeQuads, Storage::In, TessEvaluation),
    makeModeRow("isolines", spv::ExecutionModeIsolines, Storage::In, TessEvaluation),
    makeModeRow("equal_spacing", spv::ExecutionModeSpacingEqual, Storage::In, TessEvaluation),
    makeModeRow("fractional_even_spacing", spv::ExecutionModeSpacingFractionalEven, Storage::In, TessEvaluation),
    makeModeRow("fractional_odd_spacing", spv::ExecutionModeSpacingFractionalOdd, Storage::In, TessEvaluation),
    makeModeRow("cw", spv::ExecutionModeVertexOrderCw, Storage::In, TessEvaluation),
    makeModeRow("ccw", spv::ExecutionModeVertexOrderCcw, Storage::In, TessEvaluation),
    makeModeRow("point_mode", spv::ExecutionModePointMode, Storage::In, TessEvaluation),

    makeModeRow("early_fragment_tests", spv::ExecutionModeEarlyFragmentTests, Storage::In, Fragment, F::EarlyFragmentTests),
    makeModeRow("post_depth_coverage", spv::ExecutionModePostDepthCoverage, Storage::In, Fragment, F::PostDepthCoverage),
    makeModeRow("pixel_interlock_ordered", spv::ExecutionModePixelInterlockOrderedEXT, Storage::In, Fragment, F::Interlock),
    makeModeRow("pixel_interlock_unordered", spv::ExecutionModePixelInterlockUnorderedEXT, Storage::In, Fragment, F::Interlock),
    makeModeRow("sample_interlock_ordered", spv::ExecutionModeSampleInterlockOrderedEXT, Storage::In, Fragment, F::Interlock),
    makeModeRow("sample_interlock_unordered", spv::ExecutionModeSampleInterlockUnorderedEXT, Storage::In, Fragment, F::Interlock),
    makeModeRow("shading_rate_interlock_ordered", spv::ExecutionModeShadingRateInterlockOrderedEXT, Storage::In, Fragment, F::ShadingRateNv),
    makeModeRow("shading_rate_interlock_unordered", spv::ExecutionModeShadingRateInterlockUnorderedEXT, Storage::In, Fragment, F::ShadingRateNv),
    makeModeRow("quad_derivatives", newspv::ExecutionModeQuadDerivativesKHR, Storage::In, Fragment, F::QuadControl),
    makeModeRow("full_quads", newspv::ExecutionModeRequireFullQuadsKHR, Storage::In, Fragment, F::QuadControl),
    makeBuiltInModeRow("origin_upper_left", spv::ExecutionModeOriginUpperLeft, spv::BuiltInFragCoord, F::FragCoordConventions),
    makeBuiltInModeRow("pixel_center_integer", spv::ExecutionModePixelCenterInteger, spv::BuiltInFragCoord, F::OpenGl),
    makeBuiltInModeRow("depth_any", spv::ExecutionModeDepthReplacing, spv::BuiltInFragDepth, F::ConservativeDepth),
    makeBuiltInModeRow("depth_greater", spv::ExecutionModeDepthGreater, spv::BuiltInFragDepth, F::ConservativeDepth),
    makeBuiltInModeRow("depth_less", spv::ExecutionModeDepthLess, spv::BuiltInFragDepth, F::ConservativeDepth),
    makeBuiltInModeRow("depth_unchanged", spv::ExecutionModeDepthUnchanged, spv::BuiltInFragDepth, F::ConservativeDepth),
    withCapability(spv::CapabilityRayTraversalPrimitiveCullingKHR, {"primitive_culling", LayoutEffect::Ignored, 0, LayoutTarget::Default, Storage::None, F::RayPrimitiveCulling}),
    makeBlendRow("blend_support_multiply"), makeBlendRow("blend_support_screen"),
    makeBlendRow("blend_support_overlay"), makeBlendRow("blend_support_darken"),
    makeBlendRow("blend_support_lighten"), makeBlendRow("blend_support_colordodge"),
    makeBlendRow("blend_support_colorburn"), makeBlendRow("blend_support_hardlight"),
    makeBlendRow("blend_support_softlight"), makeBlendRow("blend_support_difference"),
    makeBlendRow("blend_support_exclusion"), makeBlendRow("blend_support_hsl_hue"),
    makeBlendRow("blend_support_hsl_saturation"), makeBlendRow("blend_support_hsl_color"),
    makeBlendRow("blend_support_hsl_luminosity"), makeBlendRow("blend_support_all_equations"),

    // Descriptor heaps and tiles
    {"descriptor_heap", LayoutEffect::Flag, static_cast<uint32_t>(LayoutFlag::DescriptorHeap), kDeclarations, kResources, F::DescriptorHeap},
    makeNumberRow("descriptor_stride", &Qualifiers::heapStride, kDeclarations, kResources, F::DescriptorHeap),
    makeModeRow("non_coherent_color_attachment_readEXT", newspv::ExecutionModeNonCoherentColorAttachmentReadEXT, Storage::In, Fragment, F::TileImage),
    makeModeRow("non_coherent_depth_attachment_readEXT", newspv::ExecutionModeNonCoherentDepthAttachmentReadEXT, Storage::In, Fragment, F::TileImage),
    makeModeRow("non_coherent_stencil_attachment_readEXT", newspv::ExecutionModeNonCoherentStencilAttachmentReadEXT, Storage::In, Fragment, F::TileImage),
    makeModeRow("non_coherent_attachment_readQCOM", newspv::ExecutionModeNonCoherentTileAttachmentReadQCOM, Storage::In, Fragment, F::TileShadingQcom),
    withCapability(newspv::CapabilityTileShadingQCOM, {"tile_attachmentQCOM", LayoutEffect::Flag, static_cast<uint32_t>(LayoutFlag::TileAttachment), LayoutTarget::Variable, Storage::Uniform, F::TileShadingQcom, {Fragment, Compute}}),
    makeTileRateRow("shading_rate_xQCOM", 0),
    makeTileRateRow("shading_rate_yQCOM", 1),
    makeTileRateRow("shading_rate_zQCOM", 2),

    // Other vendor extensions
    makeBlockFlagRow("shaderRecordNV", LayoutFlag::ShaderRecord, Storage::Buffer, F::RayTracingNv, kRayStages),
    withCapability(spv::CapabilityShaderInvocationReorderNV, {"hitObjectShaderRecordNV", LayoutEffect::Decoration, spv::DecorationHitObjectShaderRecordBufferNV, LayoutTarget::Block, Storage::Buffer, F::ReorderNv, kTracingStages}),
    {"num_views", LayoutEffect::IgnoredWithValue, 0, LayoutTarget::Default, Storage::In, F::MultiviewOvr, Vertex},
    withCapability(spv::CapabilityGeometryShaderPassthroughNV, {"passthrough", LayoutEffect::Decoration, spv::DecorationPassthroughNV, kDeclarationsAndMembers, Storage::In, F::PassthroughNv, Geometry}),
    withCapability(spv::CapabilitySampleMaskOverrideCoverageNV, makeBuiltInDecorationRow("override_coverage", LayoutEffect::Decoration, spv::DecorationOverrideCoverageNV, spv::BuiltInSampleMask, F::OverrideCoverageNv)),
    withCapability(spv::CapabilityShaderViewportMaskNV, makeBuiltInDecorationRow("viewport_relative", LayoutEffect::Decoration, spv::DecorationViewportRelativeNV, spv::BuiltInLayer, F::ViewportMaskNv)),
    withCapability(spv::CapabilityShaderStereoViewNV, makeBuiltInDecorationRow("secondary_view_offset", LayoutEffect::DecorationWithValue, spv::DecorationSecondaryViewportRelativeNV, spv::BuiltInLayer, F::StereoViewNv)),
    makeModeRow("early_and_late_fragment_tests_amd", spv::ExecutionModeEarlyAndLateFragmentTestsAMD, Storage::In, Fragment, F::EarlyAndLateTestsAmd),
    makeModeRow("stencil_ref_unchanged_front_amd", spv::ExecutionModeStencilRefUnchangedFrontAMD, Storage::In, Fragment, F::EarlyAndLateTestsAmd),
    makeModeRow("stencil_ref_greater_front_amd", spv::ExecutionModeStencilRefGreaterFrontAMD, Storage::In, Fragment, F::EarlyAndLateTestsAmd),
    makeModeRow("stencil_ref_less_front_amd", spv::ExecutionModeStencilRefLessFrontAMD, Storage::In, Fragment, F::EarlyAndLateTestsAmd),
    makeModeRow("stencil_ref_unchanged_back_amd", spv::ExecutionModeStencilRefUnchangedBackAMD, Storage::In, Fragment, F::EarlyAndLateTestsAmd),
    makeModeRow("stencil_ref_greater_back_amd", spv::ExecutionModeStencilRefGreaterBackAMD, Storage::In, Fragment, F::EarlyAndLateTestsAmd),
    makeModeRow("stencil_ref_less_back_amd", spv::ExecutionModeStencilRefLessBackAMD, Storage::In, Fragment, F::EarlyAndLateTestsAmd),
};
// clang-format on

// kRows, then a row for each image format but Unknown.
constexpr auto kAllRows = [] {
    std::array<LayoutRow, std::size(kRows) + std::size(kImageFormats) - 1> rows{};
    auto next = std::ranges::copy(kRows, rows.begin()).out;
    for (size_t format = 1; format < std::size(kImageFormats); ++format)
        *next++ = makeFormatRow(static_cast<spv::ImageFormat>(format));
    return rows;
}();

}  // namespace

uint16_t findLayoutRow(std::string_view name) {
    const auto row = std::ranges::find_if(
        kAllRows, [&](const LayoutRow& candidate) { return equalsIgnoreCase(candidate.name, name); });
    return row == kAllRows.end() ? kNoRow : static_cast<uint16_t>(row - kAllRows.begin());
}

std::span<const LayoutRow> getLayoutRows() { return kAllRows; }

}  // namespace shadercook::glsl
