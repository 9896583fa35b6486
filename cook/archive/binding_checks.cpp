#include "cook/archive/binding_checks.h"

#include <algorithm>
#include <tuple>

#include "cook/archive/passes.h"
#include "cook/header/type_names.h"
#include "support/text.h"

namespace shadercook::packing {

namespace {

uint64_t getEndBinding(VariableRef descriptor) {
    return uint64_t{descriptor.variable->slot} + descriptor.getBindingCount();
}

// Explicit aliases are deliberate, but an automatic binding must never make two resources one.
bool isAutomaticAliasInVariant(VariableRef a, VariableRef b) {
    const bool areViewsOfOneHeap = a.isHeapView() && a.getName() == b.getName();
    return (a.isAutomatic() || b.isAutomatic()) && !areViewsOfOneHeap && !isImageSamplerPair(a, b);
}

// Visits the pairs of used descriptors that overlap. Of equivalent aliases only the first is compared with later ones.
void forEachSharedBinding(const UsageGroup& group, FunctionRef<void(VariableRef first, VariableRef second)> visit) {
    std::vector<VariableRef> sorted;
    for (const Variable& variable : group.declared.variables) {
        const VariableRef descriptor{&group, &variable};
        if (variable.kind == VariableKind::Descriptor && descriptor.isUsed()) sorted.push_back(descriptor);
    }
    std::ranges::sort(sorted, {}, [](VariableRef descriptor) {
        return std::tuple(getBindingSpace(descriptor), descriptor.variable->slot, descriptor.variable);
    });
    const auto classify = [](VariableRef descriptor) {
        return std::tuple(descriptor.variable->descriptor, descriptor.variable->count == 0, descriptor.isAutomatic(),
                          getEndBinding(descriptor));
    };
    std::vector<VariableRef> active;
    for (const VariableRef current : sorted) {
        std::erase_if(active, [&](VariableRef earlier) {
            return getBindingSpace(earlier) != getBindingSpace(current) ||
                   getEndBinding(earlier) <= current.variable->slot;
        });
        for (const VariableRef earlier : active) visit(earlier, current);
        if (!std::ranges::contains(active, classify(current), classify)) active.push_back(current);
    }
}

std::string describeScope(const PackContext& context, VariableRef descriptor, std::string_view pipeline) {
    return pipeline.empty() ? "shader " + context.describeVariant(*descriptor.group)
                            : formatText("pipeline '{}'", pipeline);
}

LocatedMessage makeDeclarationNote(const PackContext& context, VariableRef descriptor, std::string_view pipeline) {
    LocatedMessage note{descriptor, formatText("'{}' is declared here", descriptor.getLinkName())};
    if (!pipeline.empty()) appendText(note.text, ", in {}", context.describeVariant(*descriptor.group));
    return note;
}

}  // namespace

uint64_t getBindingSpace(VariableRef descriptor) {
    const Variable& variable = *descriptor.variable;
    if (!descriptor.group->isOpenGl()) return variable.set;
    // Buffer textures use the same units as other textures, and buffer images the same as other images.
    DescriptorType kind = variable.descriptor;
    if (kind == DescriptorType::UniformTexelBuffer) kind = DescriptorType::CombinedImageSampler;
    if (kind == DescriptorType::StorageTexelBuffer) kind = DescriptorType::StorageImage;
    return (static_cast<uint64_t>(kind) + 1) << 32;
}

bool haveSameName(VariableRef a, VariableRef b) {
    return a.getLinkName() == b.getLinkName() || (a.group->isHlsl() != b.group->isHlsl() && a.getName() == b.getName());
}

bool haveIncompatibleTypes(const PackContext& context, VariableRef a, VariableRef b) {
    const auto isPartOfCombined = [](VariableRef part) {
        return part.variable->descriptor <= DescriptorType::SampledImage;
    };
    const auto isMutable = [&](VariableRef descriptor) {
        return context.getShader(*descriptor.group).mutableDescriptors;
    };
    const bool areUnbounded = a.variable->count == 0 && b.variable->count == 0;
    return a.variable->descriptor != b.variable->descriptor && !(isPartOfCombined(a) && isPartOfCombined(b)) &&
           !areUnbounded && !isMutable(a) && !isMutable(b) && !a.group->isOpenGl();
}

bool isImageSamplerPair(VariableRef a, VariableRef b) {
    const auto [low, high] = std::minmax(a.variable->descriptor, b.variable->descriptor);
    return low == DescriptorType::Sampler && high != DescriptorType::Sampler && high <= DescriptorType::SampledImage;
}

void reportIncompatibleTypes(PackContext& context, VariableRef first, VariableRef second, std::string_view pipeline) {
    LocatedMessage note = makeDeclarationNote(context, first, pipeline);
    if (first.group->isHlsl() && second.group->isHlsl() && !first.isAutomatic() && !second.isAutomatic())
        note.text += "; set hlsl.register_shifts to map the b, t, s and u registers to different bindings";
    context.reportError(
        {second, formatText("{} uses both the {} '{}' and the {} '{}' at set {}, binding {}",
                            describeScope(context, second, pipeline), getNames(second.variable->descriptor).description,
                            second.getLinkName(), getNames(first.variable->descriptor).description, first.getLinkName(),
                            second.variable->set, second.variable->slot)},
        std::move(note));
}

void reportAutomaticAlias(PackContext& context, VariableRef first, VariableRef second, std::string_view pipeline) {
    if (!second.isAutomatic()) std::swap(first, second);
    context.reportError({second, formatText("in {}, '{}' must have set {}, binding {} to match its other declarations, "
                                            "but there it aliases '{}'",
                                            describeScope(context, second, pipeline), second.getLinkName(),
                                            second.variable->set, second.variable->slot, first.getLinkName())},
                        makeDeclarationNote(context, first, pipeline));
}

// The search runs in parallel. Groups with a conflict are then rescanned serially, for a deterministic message order.
void checkVariantBindings(PackContext& context) {
    const auto getGroupSize = [&](uint32_t index) { return asBytes(context.groups[index].declared.variables).size(); };
    std::vector<uint8_t> hasConflict(context.groups.size());
    forEachBatch(context.executor, context.groups.size(), getGroupSize, [&](format::Range batch, unsigned /*thread*/) {
        for (uint32_t index = batch.first; index < batch.first + batch.count; ++index) {
            forEachSharedBinding(context.groups[index], [&](VariableRef first, VariableRef second) {
                if (haveIncompatibleTypes(context, first, second) || isAutomaticAliasInVariant(first, second))
                    hasConflict[index] = true;
            });
        }
    });
    for (size_t index = 0; index < context.groups.size(); ++index) {
        if (!hasConflict[index]) continue;
        forEachSharedBinding(context.groups[index], [&](VariableRef first, VariableRef second) {
            if (haveIncompatibleTypes(context, first, second)) {
                reportIncompatibleTypes(context, first, second, {});
            } else if (isAutomaticAliasInVariant(first, second)) {
                reportAutomaticAlias(context, first, second, {});
            }
        });
    }
}

}  // namespace shadercook::packing
