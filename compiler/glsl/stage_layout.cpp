#include "glsl/stage_layout.h"

#include <algorithm>

#include "glsl/transform_feedback.h"
#include "tree/execution_modes.h"

namespace shadercook::glsl {

namespace {

void setDefaults(BlockDefaults& defaults, const DeclaredQualifiers& qualifiers) {
    if (qualifiers.packing != LayoutRule::None) defaults.layout = qualifiers.packing;
    if (qualifiers.values.flags.has(kMajorness)) defaults.rowMajor = qualifiers.values.flags.has(Qualifier::RowMajor);
}

// Keeps the default of the dimension's specialization constant equal to its size.
void updateDefaultSize(Parser& p, const WorkgroupDimension& dimension) {
    if (dimension.specialized == nullptr) return;
    Variable* constant = dimension.specialized->variable;
    constant->initializer = p.builder.createUint(dimension.size == kUnset ? 1 : dimension.size);
    constant->specDefault = constant->initializer->constant;
}

}  // namespace

void declareDefaults(Parser& p, DeclaredQualifiers& qualifiers) {
    if (qualifiers.layout.empty()) {
        if (!p.diags.hasErrors())
            p.diags.warning("empty-declaration", qualifiers.range, "declaration does not declare anything");
        return;
    }
    rejectQualifiers(p, qualifiers, kAllKeywordQualifiers, "a default layout declaration");
    warnIgnoredDecorations(p, qualifiers, "a default layout declaration");
    applyLayout(p, qualifiers, LayoutTarget::Default, qualifiers.storage);
    if (qualifiers.storage == Storage::Uniform) setDefaults(p.state.uniformDefaults, qualifiers);
    if (qualifiers.storage == Storage::Buffer) setDefaults(p.state.bufferDefaults, qualifiers);
    if (qualifiers.storage == Storage::Shared) setDefaults(p.state.sharedDefaults, qualifiers);
    if (qualifiers.storage == Storage::Out) setOutputDefaults(p, qualifiers);
}

void addMode(Parser& p, const ExecutionMode& mode) {
    if (mode.mode == spv::ExecutionModeDerivativeGroupQuadsNV ||
        mode.mode == spv::ExecutionModeDerivativeGroupLinearNV) {
        p.features.add(Feature::DerivativeGroups);
    }
    const size_t countBefore = p.state.layout.modes.size();
    mergeMode(p.context, p.state.layout, mode);
    if (p.state.layout.modes.size() == countBefore) return;
    // An array that has been sized or checked needs no further checks.
    List<Variable*> pendingArrays;
    for (Variable* variable : p.state.perVertexArrays) {
        if (!sizePerVertexArray(p.context, p.stage, p.state.layout, *variable)) pendingArrays.push(p.arena, variable);
    }
    p.state.perVertexArrays = pendingArrays;
}

void setWorkgroupSize(Parser& p, uint32_t dimension, uint32_t size, SourceLoc loc) {
    constexpr std::array<uint32_t, 3> kMaxSize{1024, 1024, 64};
    if (size > kMaxSize[dimension]) {
        p.diags.error(loc, "local size {} exceeds the limit of {} in 'gl_MaxComputeWorkGroupSize'", size,
                      kMaxSize[dimension]);
    }
    WorkgroupDimension& declared = p.state.layout.workgroup[dimension];
    mergeWorkgroupDimension(p.context, declared, {size, nullptr, loc});
    updateDefaultSize(p, declared);
}

void setWorkgroupSizeId(Parser& p, uint32_t dimension, uint32_t specId, SourceLoc loc) {
    Variable* constant = p.builder.at(loc).createVariable(Name::None, kUint, spv::StorageClassPrivate);
    constant->flags = {VariableFlag::Const, VariableFlag::SpecConstant, VariableFlag::Internal};
    constant->qualifiers.specId = specId;
    constant->qualifiers.flags = Qualifier::HighPrecision;

    WorkgroupDimension& declared = p.state.layout.workgroup[dimension];
    if (declared.specialized == nullptr) p.unit->globals.push(p.arena, constant);
    mergeWorkgroupDimension(p.context, declared, {kUnset, p.builder.createVariableRef(constant), loc});
    updateDefaultSize(p, declared);
}

Expr* buildWorkgroupSize(Parser& p, SourceLoc loc) {
    const auto& dimensions = p.state.layout.workgroup;
    const auto isUnset = [](const WorkgroupDimension& dimension) {
        return dimension.size == kUnset && dimension.specialized == nullptr;
    };
    if (std::ranges::all_of(dimensions, isUnset)) {
        p.diags.error(loc, "'gl_WorkGroupSize' is used before 'layout(local_size_x = ...) in;' declares it");
        return p.error(loc);
    }
    p.builder.at(loc);
    std::array<Expr*, 3> sizes{};
    std::ranges::transform(dimensions, sizes.begin(), [&](const WorkgroupDimension& dimension) {
        return dimension.specialized != nullptr ? dimension.specialized
                                                : p.builder.createUint(isUnset(dimension) ? 1 : dimension.size);
    });
    return p.builder.construct(Type::makeVector(Scalar::U32, 3), Exprs(sizes));
}

bool isPerVertex(const Parser& p, Storage storage, QualifierFlags flags) {
    if (flags.has(Qualifier::Patch)) return false;
    if (storage == Storage::Out) return p.inStage({Stage::TessControl, Stage::Mesh});
    return storage == Storage::In &&
           (p.inStage(kTessellationStages | Stage::Geometry) || flags.has(Qualifier::PerVertex));
}

void addPerVertexArray(Parser& p, Variable* variable) {
    variable->flags.add(VariableFlag::PerVertex);
    const ArrayInfo declared = p.types.getArrayInfo(variable->type);
    if (p.inStage(kTessellationStages) && variable->storage == spv::StorageClassInput && declared.isSized() &&
        declared.length != kMaxPatchVertices) {
        p.diags.error(variable->loc,
                      "a tessellation shader input must have 'gl_MaxPatchVertices' elements, or no size");
    }
    if (!sizePerVertexArray(p.context, p.stage, p.state.layout, *variable))
        p.state.perVertexArrays.push(p.arena, variable);
}

void finishStageLayout(Parser& p) {
    StageLayout& layout = p.state.layout;
    if (p.stage == Stage::TessEvaluation) {
        layout.defaultModes.push(p.arena, {spv::ExecutionModeSpacingEqual, kUnset, {}});
        layout.defaultModes.push(p.arena, {spv::ExecutionModeVertexOrderCcw, kUnset, {}});
    }
    const ExecutionMode* coverage = findMode(layout, spv::ExecutionModePostDepthCoverage);
    if (coverage != nullptr && p.has(Feature::PostDepthCoverageArb)) {
        addMode(p, {spv::ExecutionModeEarlyFragmentTests, kUnset, coverage->range});
    }
}

}  // namespace shadercook::glsl
