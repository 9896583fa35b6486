#include "glsl/vendor_declarations.h"

#include <algorithm>

#include "builtins/image_access.h"
#include "glsl/builtin_variables.h"
#include "tree/execution_modes.h"
#include "tree/inline_spirv.h"

namespace shadercook::glsl {

namespace {

void requireExtension(Parser& p, std::string_view name) {
    SpirvRequirements requirements;
    requirements.extensions.push(p.arena, p.intern(name));
    addRequirement(p.arena, *p.unit, requirements);
}

void declareHeapArray(Parser& p, Variable& resource) {
    Qualifiers& qualifiers = resource.qualifiers;
    const Type element = resource.type.isArray() ? p.types.getElementType(resource.type) : kVoid;
    if (element.isVoid() || element.isArray()) {
        p.diags.error(resource.loc, "a 'descriptor_heap' variable must be a one-dimensional array, not '{}'",
                      p.getTypeName(resource.type));
    } else if (element.isImage() && element.getImageInfo().use == ImageUse::Combined) {
        p.diags.error(resource.loc, "a 'descriptor_heap' variable cannot have the combined image sampler type '{}'",
                      p.getTypeName(element));
    } else if (qualifiers.binding != kUnset || qualifiers.set != kUnset) {
        p.diags.error(resource.loc, "'descriptor_heap' cannot be combined with 'binding' or 'set'");
    } else {
        resource.type = p.types.getArray({element, 0, ArraySize::Runtime});
    }
    if (!qualifiers.isInHeap()) qualifiers.heapStride = 0;
}

// Shaders that use descriptor heaps or tensors rely on GLSL's default binding, 0.
void applyDefaultBinding(Parser& p, Variable& resource) {
    if (p.getOptions().autoBindings || resource.qualifiers.binding != kUnset || resource.qualifiers.isInHeap()) return;
    const Type element = p.types.stripArrays(resource.type);
    const bool isTensor = element.isExtended() && p.types.getExtendedInfo(element).isTensor();
    const bool isBound = element.isOpaque() || resource.storage == spv::StorageClassUniform ||
                         resource.storage == spv::StorageClassStorageBuffer;
    if (!isTensor && !(isBound && p.has(Feature::DescriptorHeap))) return;
    p.diags.warning("default-binding", resource.loc, "resource has no 'binding'; it defaults to binding 0");
    resource.qualifiers.binding = 0;
}

// A tile image reads the previous value of the color output at the same location.
void checkTileImage(Parser& p, const Variable& image) {
    const Type attachment = p.types.stripArrays(image.type);
    if (!attachment.isExtended() || p.types.getExtendedInfo(attachment).operands.empty()) {
        p.diags.error(image.loc, "a 'tileImageEXT' variable must be of an attachment type");
        return;
    }
    const Type texel = p.types.getExtendedInfo(attachment).operands[0].type;
    for (const Variable* output : p.unit->globals) {
        const Type colorType = p.types.stripArrays(output->type);
        if (output->storage != spv::StorageClassOutput || output->qualifiers.location != image.qualifiers.location ||
            image.qualifiers.location == kUnset || !colorType.isNumeric() ||
            getScalarClass(colorType.getScalar()) == getScalarClass(texel.getScalar())) {
            continue;
        }
        const auto [first, second] = image.id < output->id ? std::pair(&image, output) : std::pair(output, &image);
        p.diags.error(second->loc, "a tile image and an output at one location must have the same component type")
            .note(first->loc, "the other declaration is here");
    }
}

// A passthrough geometry shader outputs its input primitive.
void addPassthroughModes(Parser& p) {
    struct Primitive {
        spv::ExecutionMode input, output;
        uint32_t vertices;
    };
    constexpr Primitive kPrimitives[] = {{spv::ExecutionModeInputPoints, spv::ExecutionModeOutputPoints, 1},
                                         {spv::ExecutionModeInputLines, spv::ExecutionModeOutputLineStrip, 2},
                                         {spv::ExecutionModeTriangles, spv::ExecutionModeOutputTriangleStrip, 3}};
    StageLayout& layout = p.state.layout;
    for (const Primitive& primitive : kPrimitives) {
        if (findMode(layout, primitive.input) == nullptr) continue;
        layout.defaultModes.push(p.arena, {primitive.output, kUnset, {}});
        layout.defaultModes.push(p.arena, {spv::ExecutionModeOutputVertices, primitive.vertices, {}});
    }
}

// NVIDIA's ray tracing and mesh shading have capabilities of their own.
void addVendorStageCapabilities(Parser& p) {
    if (p.has(Feature::RayTracingNv) && p.inStage(kRayStages)) {
        addRequirement(p.arena, *p.unit, spv::CapabilityRayTracingNV);
        if (p.has(Feature::RayTracing)) addRequirement(p.arena, *p.unit, spv::CapabilityRayTracingKHR);
    }
    if (p.has(Feature::MeshStageNv) && !p.has(Feature::MeshStage) &&
        p.inStage({Stage::Task, Stage::Mesh, Stage::Fragment})) {
        addRequirement(p.arena, *p.unit, spv::CapabilityMeshShadingNV);
    }
}

void addVendorModes(Parser& p) {
    Builder& build = p.builder;
    if (std::array<uint32_t, 3> rate = p.state.tileRate; rate != std::array<uint32_t, 3>{}) {
        for (uint32_t& component : rate) component = std::max(component, 1U);
        addRequirement(p.arena, *p.unit, newspv::CapabilityTileShadingQCOM);
        addInlineMode(p.arena, *p.unit, newspv::ExecutionModeTileShadingRateQCOM,
                      {build.createLiteral(rate[0]), build.createLiteral(rate[1]), build.createLiteral(rate[2])});
    }
    if (!p.has(Feature::OpacityMicromapMode)) return;
    if (Expr* isEnabled = findRedeclaredConstant(p, "gl_EnableOpacityMicromapEXT")) {
        addRequirement(p.arena, *p.unit, newspv::CapabilityRayTracingOpacityMicromapExecutionModeKHR);
        addInlineMode(p.arena, *p.unit, newspv::ExecutionModeOpacityMicromapIdKHR, {isEnabled});
    }
}

}  // namespace

Type sizePerViewArray(Parser& p, Type type, SourceLoc loc) {
    if (!requireInnerSizes(p, type, loc)) return kErrorType;
    if (p.types.isUnsized(type)) return p.types.getArray(p.types.getElementType(type), kMaxMeshViews);
    if (type.isError() || (type.isArray() && p.types.getElementCount(type) == kMaxMeshViews)) return type;
    p.diags.error(loc, "a 'perviewNV' variable must be an array with 'gl_MaxMeshViewCountNV' elements, or no size");
    return kErrorType;
}

void declareVendorTypes(Parser& p) {
    if (!p.has(Feature::FootprintNv)) return;
    for (const uint32_t axes : {2U, 3U}) {
        const Type type = builtins::getFootprintType(p.context, axes);
        const Name name = p.types.getStructInfo(type).name;
        if (p.scopes.find(name) == nullptr) p.declare({.name = name, .kind = SymbolKind::Type, .type = type});
    }
}

void applyResourceLayout(Parser& p, Variable& resource, const DeclaredQualifiers& qualifiers) {
    if (qualifiers.layoutFlags.has(LayoutFlag::DescriptorHeap)) {
        declareHeapArray(p, resource);
    } else if (resource.qualifiers.isInHeap()) {
        p.diags.error(resource.loc, "'descriptor_stride' requires 'descriptor_heap'");
    }
    applyDefaultBinding(p, resource);
    if (!qualifiers.layoutFlags.has(LayoutFlag::TileAttachment)) return;
    if (!p.types.stripArrays(resource.type).isImage())
        p.diags.error(resource.loc, "a tile attachment must be an image or a texture");
    resource.storage = newspv::StorageClassTileAttachmentQCOM;
}

void finishVendorDeclarations(Parser& p) {
    addVendorStageCapabilities(p);
    addVendorModes(p);
    if (p.has(Feature::ExplicitVertexParameterAmd)) requireExtension(p, "SPV_AMD_shader_explicit_vertex_parameter");
    if (std::ranges::count(p.unit->capabilities, spv::CapabilityGeometryShaderPassthroughNV) != 0)
        addPassthroughModes(p);
    if (!p.has(Feature::TileImage)) return;
    for (const Variable* variable : p.unit->globals) {
        const Type element = p.types.stripArrays(variable->type);
        if (variable->storage == newspv::StorageClassTileImageEXT && !element.isError()) checkTileImage(p, *variable);
        if (element.isImage() && element.getImageInfo().dim == spv::DimSubpassData) {
            p.diags.error(variable->loc, "a shader cannot have both subpass inputs and GL_EXT_shader_tile_image");
        }
    }
}

}  // namespace shadercook::glsl
