// Merges the entry points and stage layouts of the units, adds the default execution modes, and validates them.
#include <algorithm>

#include "link/passes.h"
#include "tree/execution_modes.h"
#include "tree/reachability.h"

namespace shadercook::linking {

namespace {

void mergeLayout(Context& context, StageLayout& merged, const StageLayout& other) {
    for (const ExecutionMode& mode : other.modes) mergeMode(context, merged, mode);
    for (const ExecutionMode& mode : other.defaultModes) merged.defaultModes.push(context.arena, mode);
    for (const FeedbackStride& stride : other.feedbackStrides) merged.feedbackStrides.push(context.arena, stride);
    for (size_t axis = 0; axis < merged.workgroup.size(); ++axis) {
        mergeWorkgroupDimension(context, merged.workgroup[axis], other.workgroup[axis]);
    }
}

bool writesBuiltIn(const Program& program, spv::BuiltIn builtIn) {
    return std::ranges::any_of(program.globals, [&](const Variable* variable) {
        return variable->qualifiers.builtIn == builtIn && variable->flags.has(VariableFlag::Written);
    });
}

// Vulkan requires DepthReplacing for any use of FragDepth, and that mode makes an unwritten depth undefined.
void reportUnwrittenDepth(Context& context, const Program& program) {
    for (const Variable* variable : program.globals) {
        if (variable->qualifiers.builtIn == spv::BuiltInFragDepth &&
            findReachableVariables(context, program)[variable->id]) {
            context.diags.error({}, "'{}' is read but never written", context.names[variable->name]);
        }
    }
}

// An extension declares gl_Layer in this stage, but Vulkan does not allow its use.
void reportLayerInTessControl(Context& context, const Program& program) {
    for (const Variable* variable : program.globals) {
        if (variable->qualifiers.builtIn == spv::BuiltInLayer && variable->flags.has(VariableFlag::Used))
            context.diags.error(variable->loc, "a tessellation control shader cannot use 'gl_Layer'");
    }
}

void addFragmentModes(Context& context, const Program& program, StageLayout& layout) {
    const bool isVulkan = context.options->target.api == Api::Vulkan;
    addDefaultMode(context, layout, {isVulkan ? spv::ExecutionModeOriginUpperLeft : spv::ExecutionModeOriginLowerLeft});
    if (writesBuiltIn(program, spv::BuiltInFragDepth)) {
        addDefaultMode(context, layout, {spv::ExecutionModeDepthReplacing});
    } else {
        reportUnwrittenDepth(context, program);
    }
    if (writesBuiltIn(program, spv::BuiltInFragStencilRefEXT))
        addDefaultMode(context, layout, {spv::ExecutionModeStencilRefReplacingEXT});
}

void checkPrimitiveIndices(Context& context, const Program& program, const StageLayout& layout) {
    constexpr std::pair<spv::BuiltIn, spv::ExecutionMode> kTopologies[] = {
        {spv::BuiltInPrimitivePointIndicesEXT, spv::ExecutionModeOutputPoints},
        {spv::BuiltInPrimitiveLineIndicesEXT, spv::ExecutionModeOutputLinesEXT},
        {spv::BuiltInPrimitiveTriangleIndicesEXT, spv::ExecutionModeOutputTrianglesEXT},
    };
    for (const Variable* variable : program.globals) {
        for (const auto& [indices, mode] : kTopologies) {
            if (variable->qualifiers.builtIn == indices && findMode(layout, mode) == nullptr)
                context.diags.error(variable->loc, "'{}' does not match the mesh shader's output primitive type",
                                    context.names[variable->name]);
        }
    }
}

void checkMeshSizes(Context& context, const StageLayout& layout) {
    for (const spv::ExecutionMode mode : {spv::ExecutionModeOutputVertices, spv::ExecutionModeOutputPrimitivesEXT}) {
        if (const ExecutionMode* maximum = findMode(layout, mode); maximum != nullptr && maximum->operand == 0)
            context.diags.error(maximum->range, "a mesh shader's maximum number of output {} must be at least 1, got 0",
                                mode == spv::ExecutionModeOutputVertices ? "vertices" : "primitives");
    }
}

// A size that depends on a specialization constant cannot be checked.
void checkDerivativeGroup(Context& context, const StageLayout& layout) {
    const auto& [x, y, z] = layout.workgroup;
    if (x.specialized != nullptr || y.specialized != nullptr || z.specialized != nullptr) return;
    const ExecutionMode* quads = findMode(layout, spv::ExecutionModeDerivativeGroupQuadsNV);
    const ExecutionMode* linear = findMode(layout, spv::ExecutionModeDerivativeGroupLinearNV);
    if (quads != nullptr && (x.size % 2 != 0 || y.size % 2 != 0))
        context.diags.error(quads->range, "derivatives in quads need a workgroup of even width and height, got {}x{}",
                            x.size, y.size);
    if (linear != nullptr && x.size * y.size * z.size % 4 != 0)
        context.diags.error(linear->range, "linear derivatives need a multiple of 4 invocations in a workgroup, got {}",
                            x.size * y.size * z.size);
}

}  // namespace

void mergeEntryPoints(Context& context, Program& program) {
    const bool isLibrary = context.options->stage == Stage::Library;
    for (const TranslationUnit* unit : program.units) {
        for (const EntryPoint& entry : unit->entryPoints) {
            if (isLibrary || program.entryPoints.empty())
                program.entryPoints.push(context.arena, {.stage = entry.stage});
            EntryPoint& merged = program.entryPoints.back();
            mergeLayout(context, merged.layout, entry.layout);
            for (Variable* variable : entry.interface) merged.interface.push(context.arena, variable);
            if (entry.function == nullptr) continue;
            if (merged.function != nullptr) {
                context.diags.error(entry.function->loc, "the entry point is already defined in another unit")
                    .note(merged.function->loc, "the first definition is here");
            }
            merged.function = entry.function;
            merged.name = entry.name;
            merged.locationVariables = entry.locationVariables;
        }
    }
    if (program.entryPoints.empty() || std::ranges::count(program.entryPoints, nullptr, &EntryPoint::function) != 0) {
        const std::string_view path = program.units.empty() ? "" : context.names[program.units[0]->path];
        context.diags.error({}, "{} defines no entry point{}",
                            program.units.size() == 1 ? formatText("'{}'", path) : "the stage",
                            isLibrary ? "" : formatText(" '{}'", context.options->sourceEntry));
    }
}

void completeStageLayouts(Context& context, Program& program) {
    for (EntryPoint& entry : program.entryPoints) {
        StageLayout& layout = entry.layout;
        for (const ExecutionMode& mode : layout.defaultModes) addDefaultMode(context, layout, mode);
        if (entry.stage == Stage::Fragment) addFragmentModes(context, program, layout);
        if (context.options->stage == Stage::TessControl) reportLayerInTessControl(context, program);
        if (entry.stage == Stage::Geometry) addDefaultMode(context, layout, {spv::ExecutionModeInvocations, 1});
        for (WorkgroupDimension& dimension : layout.workgroup) {
            if (dimension.size == kUnset && kWorkgroupStages.has(entry.stage)) dimension.size = 1;
        }
        reportMissingModes(context, entry);
        if (kWorkgroupStages.has(entry.stage)) checkDerivativeGroup(context, layout);
        if (entry.stage == Stage::Mesh) checkMeshSizes(context, layout);
        if (context.options->stage == Stage::Mesh && !context.diags.hasErrors())
            checkPrimitiveIndices(context, program, layout);
    }
}

}  // namespace shadercook::linking
