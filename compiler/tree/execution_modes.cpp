#include "tree/execution_modes.h"

#include <algorithm>

namespace shadercook {

namespace {

// A group of mutually exclusive execution modes.
struct ExclusiveModeGroup {
    const char* name;
    std::array<spv::ExecutionMode, 7> modes;
    size_t count;
    Stages requiredIn{};

    bool has(spv::ExecutionMode mode) const { return std::count(modes.begin(), modes.begin() + count, mode) != 0; }
};

template <class... Modes>
constexpr ExclusiveModeGroup makeModeGroup(const char* name, Stages requiredIn, Modes... modes) {
    return {name, {modes...}, sizeof...(modes), requiredIn};
}

constexpr ExclusiveModeGroup kModeGroups[] = {
    makeModeGroup("input primitive", {Stage::Geometry, Stage::TessEvaluation}, spv::ExecutionModeInputPoints,
                  spv::ExecutionModeInputLines, spv::ExecutionModeInputLinesAdjacency, spv::ExecutionModeTriangles,
                  spv::ExecutionModeInputTrianglesAdjacency, spv::ExecutionModeQuads, spv::ExecutionModeIsolines),
    makeModeGroup("output primitive", {Stage::Geometry, Stage::Mesh}, spv::ExecutionModeOutputPoints,
                  spv::ExecutionModeOutputLineStrip, spv::ExecutionModeOutputTriangleStrip,
                  spv::ExecutionModeOutputLinesEXT, spv::ExecutionModeOutputTrianglesEXT),
    makeModeGroup("number of output vertices", {Stage::TessControl, Stage::Geometry, Stage::Mesh},
                  spv::ExecutionModeOutputVertices),
    makeModeGroup("number of output primitives", Stage::Mesh, spv::ExecutionModeOutputPrimitivesEXT),
    makeModeGroup("number of invocations", {}, spv::ExecutionModeInvocations),
    makeModeGroup("vertex spacing", {}, spv::ExecutionModeSpacingEqual, spv::ExecutionModeSpacingFractionalEven,
                  spv::ExecutionModeSpacingFractionalOdd),
    makeModeGroup("vertex order", {}, spv::ExecutionModeVertexOrderCw, spv::ExecutionModeVertexOrderCcw),
    makeModeGroup("origin", {}, spv::ExecutionModeOriginUpperLeft, spv::ExecutionModeOriginLowerLeft),
    makeModeGroup("depth layout", {}, spv::ExecutionModeDepthGreater, spv::ExecutionModeDepthLess,
                  spv::ExecutionModeDepthUnchanged),
    makeModeGroup("derivative group", {}, spv::ExecutionModeDerivativeGroupQuadsNV,
                  spv::ExecutionModeDerivativeGroupLinearNV),
    makeModeGroup("interlock", {}, spv::ExecutionModePixelInterlockOrderedEXT,
                  spv::ExecutionModePixelInterlockUnorderedEXT, spv::ExecutionModeSampleInterlockOrderedEXT,
                  spv::ExecutionModeSampleInterlockUnorderedEXT, spv::ExecutionModeShadingRateInterlockOrderedEXT,
                  spv::ExecutionModeShadingRateInterlockUnorderedEXT),
};

const ExclusiveModeGroup* findModeGroup(spv::ExecutionMode mode) {
    const ExclusiveModeGroup* found =
        std::ranges::find_if(kModeGroups, [&](const ExclusiveModeGroup& group) { return group.has(mode); });
    return found == std::end(kModeGroups) ? nullptr : found;
}

// Returns the mode in `layout` that duplicates or conflicts with `expected`.
const ExecutionMode* findConflictingMode(const StageLayout& layout, const ExecutionMode& expected) {
    if (layout.modes.empty()) return nullptr;
    const ExclusiveModeGroup* group = findModeGroup(expected.mode);
    for (const ExecutionMode& other : layout.modes) {
        if (group != nullptr ? group->has(other.mode)
                             : other.mode == expected.mode && other.operand == expected.operand)
            return &other;
    }
    return nullptr;
}

void reportConflict(Context& context, std::string_view description, SourceRange range, SourceRange previousRange,
                    uint32_t value, uint32_t previousValue) {
    const bool hasValues = value != previousValue && value != kUnset && previousValue != kUnset;
    const std::string values = hasValues ? formatText(": {} here, but previously {}", value, previousValue) : "";
    context.diags.error(range, "conflicting declarations of the stage's {}{}", description, values)
        .note(previousRange, "the previous declaration is here");
}

constexpr uint32_t kTriangleVertices = 3;

constexpr std::pair<spv::ExecutionMode, uint32_t> kPrimitiveVertices[] = {
    {spv::ExecutionModeInputPoints, 1},
    {spv::ExecutionModeInputLines, 2},
    {spv::ExecutionModeTriangles, 3},
    {spv::ExecutionModeInputLinesAdjacency, 4},
    {spv::ExecutionModeInputTrianglesAdjacency, 6},
};

bool isPerPrimitive(const TypeTable& types, const Variable& variable) {
    const StructInfo* block = types.getBlockInfo(variable.type);
    const spv::BuiltIn builtIn = variable.qualifiers.builtIn;
    return variable.qualifiers.flags.has(Qualifier::PerPrimitive) ||
           (builtIn >= spv::BuiltInPrimitivePointIndicesEXT && builtIn <= spv::BuiltInPrimitiveTriangleIndicesEXT) ||
           (block != nullptr && !block->members.empty() &&
            block->members[0].qualifiers.flags.has(Qualifier::PerPrimitive));
}

// NVIDIA's mesh shaders have one flat array of all primitives' vertex indices.
ExecutionMode getFlatIndexCount(const StageLayout& layout) {
    const ExecutionMode* primitives = findMode(layout, spv::ExecutionModeOutputPrimitivesEXT);
    const ExecutionMode* shape = findConflictingMode(layout, {spv::ExecutionModeOutputPoints});
    if (primitives == nullptr || shape == nullptr) return {};
    const uint32_t verticesPerPrimitive = shape->mode == spv::ExecutionModeOutputPoints     ? 1
                                          : shape->mode == spv::ExecutionModeOutputLinesEXT ? 2
                                                                                            : 3;
    return {primitives->mode, primitives->operand * verticesPerPrimitive, primitives->range};
}

// Returns the mode that sizes a per-vertex array, with the length as its operand.
ExecutionMode getPerVertexLength(const TypeTable& types, Stage stage, const StageLayout& layout,
                                 const Variable& variable) {
    if (variable.qualifiers.builtIn == spv::BuiltInPrimitiveIndicesNV) return getFlatIndexCount(layout);
    if (variable.storage == spv::StorageClassOutput) {
        const ExecutionMode* mode =
            findMode(layout, isPerPrimitive(types, variable) ? spv::ExecutionModeOutputPrimitivesEXT
                                                             : spv::ExecutionModeOutputVertices);
        return mode != nullptr ? *mode : ExecutionMode{};
    }
    for (const auto& [primitive, vertices] : kPrimitiveVertices) {
        const ExecutionMode* mode = findMode(layout, primitive);
        if (mode != nullptr && stage == Stage::Geometry) return {primitive, vertices, mode->range};
    }
    if (stage == Stage::Geometry) return {};
    return {.operand = stage == Stage::Fragment ? kTriangleVertices : kMaxPatchVertices};
}

}  // namespace

const ExecutionMode* findMode(const StageLayout& layout, spv::ExecutionMode mode) {
    const ExecutionMode* found = std::ranges::find(layout.modes, mode, &ExecutionMode::mode);
    return found == layout.modes.end() ? nullptr : found;
}

void mergeMode(Context& context, StageLayout& layout, const ExecutionMode& mode) {
    const ExecutionMode* conflicting = findConflictingMode(layout, mode);
    if (conflicting == nullptr) {
        layout.modes.push(context.arena, mode);
    } else if (conflicting->mode != mode.mode || conflicting->operand != mode.operand) {
        reportConflict(context, findModeGroup(mode.mode)->name, mode.range, conflicting->range, mode.operand,
                       conflicting->operand);
    }
}

void addDefaultMode(Context& context, StageLayout& layout, const ExecutionMode& mode) {
    if (findConflictingMode(layout, mode) == nullptr) layout.modes.push(context.arena, mode);
}

void mergeWorkgroupDimension(Context& context, WorkgroupDimension& merged, const WorkgroupDimension& other) {
    const auto getSpecId = [](const Expr* size) {
        return size->kind == ExprKind::Variable ? size->variable->qualifiers.specId : kUnset;
    };
    const bool sizesConflict = merged.size != kUnset && other.size != kUnset && merged.size != other.size;
    const bool idsConflict = merged.specialized != nullptr && other.specialized != nullptr &&
                             getSpecId(merged.specialized) != getSpecId(other.specialized);
    if (sizesConflict) {
        reportConflict(context, "workgroup size", other.range, merged.range, other.size, merged.size);
    } else if (idsConflict) {
        reportConflict(context, "workgroup size constant id", other.range, merged.range, getSpecId(other.specialized),
                       getSpecId(merged.specialized));
    }
    if (merged.size == kUnset && merged.specialized == nullptr) merged.range = other.range;
    if (merged.size == kUnset) merged.size = other.size;
    if (merged.specialized == nullptr) merged.specialized = other.specialized;
}

void reportMissingModes(Context& context, const EntryPoint& entry) {
    const ExecutionMode* coverage = findMode(entry.layout, spv::ExecutionModePostDepthCoverage);
    if (coverage != nullptr && findMode(entry.layout, spv::ExecutionModeEarlyFragmentTests) == nullptr) {
        context.diags.error(coverage->range, "post-depth coverage requires early fragment tests");
    }
    for (const ExclusiveModeGroup& group : kModeGroups) {
        if (group.requiredIn.has(entry.stage) && findConflictingMode(entry.layout, {group.modes[0]}) == nullptr) {
            context.diags.error(entry.function->loc, "a {} shader must declare its {}", getStageName(entry.stage),
                                group.name);
        }
    }
}

bool sizePerVertexArray(Context& context, Stage stage, const StageLayout& layout, Variable& variable) {
    const ExecutionMode length = getPerVertexLength(context.types, stage, layout, variable);
    if (length.operand == kUnset) return false;
    const ArrayInfo info = context.types.getArrayInfo(variable.type);
    if (info.size == ArraySize::Implicit) {
        variable.type = context.types.getArray(info.element, std::max(length.operand, 1U));
    } else if (length.range.first != SourceLoc::None && info.length != std::max(length.operand, 1U)) {
        context.diags
            .error(variable.loc, "per-vertex array has {} elements, but the stage's layout requires {}", info.length,
                   length.operand)
            .note(length.range, "the layout is declared here");
    }
    return true;
}

Type getLocationType(const TypeTable& types, const Variable& variable) {
    if (!variable.flags.has(VariableFlag::PerVertex) || !variable.type.isArray()) return variable.type;
    const Type vertexType = types.getElementType(variable.type);
    return variable.qualifiers.flags.has(Qualifier::PerView) ? types.getElementType(vertexType) : vertexType;
}

}  // namespace shadercook
