// Applies binding shifts, and assigns a descriptor set and a binding to each resource that has none.
#include <algorithm>
#include <optional>

#include "link/passes.h"
#include "support/slot_allocator.h"
#include "tree/reachability.h"

namespace shadercook::linking {

namespace {

bool isResource(const TypeTable& types, const Variable& variable) {
    if (variable.qualifiers.isInHeap()) return false;
    if (variable.storage == newspv::StorageClassTileAttachmentQCOM) return true;
    if (variable.storage == spv::StorageClassUniformConstant)
        return types.getProperties(variable.type).has(TypeProperty::Opaque);
    return variable.storage == spv::StorageClassUniform || variable.storage == spv::StorageClassStorageBuffer ||
           variable.storage == spv::StorageClassAtomicCounter;
}

ResourceKind getResourceKind(const Context& context, const Variable& variable) {
    const Type type = context.types.stripArrays(variable.type);
    if (type.getKind() == TypeKind::Sampler) return ResourceKind::Sampler;
    if (type.getKind() == TypeKind::AccelerationStructure) return ResourceKind::AccelerationStructure;
    if (type.isImage()) {
        const ImageInfo image = type.getImageInfo();
        if (image.use == ImageUse::Combined) return ResourceKind::CombinedSampler;
        if (image.use == ImageUse::Texture || image.dim == spv::DimSubpassData) return ResourceKind::Texture;
    } else if (variable.storage != spv::StorageClassStorageBuffer) {
        return ResourceKind::UniformBuffer;
    }
    if (!context.options->bindings.followsRegisters)
        return type.isImage() ? ResourceKind::Image : ResourceKind::StorageBuffer;
    const auto isReadOnly = [](const auto& declared) { return declared.qualifiers.flags.has(Qualifier::ReadOnly); };
    const bool isReadOnlyResource =
        isReadOnly(variable) || (type.isStruct() && std::ranges::all_of(context.types.getMembers(type), isReadOnly));
    return isReadOnlyResource ? ResourceKind::Texture : ResourceKind::Uav;
}

uint32_t getBindingShift(const Context& context, const Variable& variable) {
    std::optional<uint32_t> setShift;
    uint32_t globalShift = 0;
    for (const BindingShift& shift : context.options->bindings.shifts) {
        if (shift.kind != getResourceKind(context, variable)) continue;
        if (!shift.set) globalShift = shift.shift;
        if (shift.set == variable.qualifiers.set) setShift = shift.shift;
    }
    return setShift.value_or(globalShift);
}

// An array occupies one binding in Vulkan, and one per element in OpenGL.
uint32_t getBindingCount(const Context& context, const Variable& variable) {
    const bool bindsEachElement = context.options->target.api == Api::OpenGl && variable.type.isArray();
    return bindsEachElement ? std::max(context.types.getElementCount(variable.type), 1U) : 1;
}

void reserveBinding(const Context& context, SlotAllocator& allocator, const Variable& variable) {
    allocator.reserve(variable.qualifiers.set, variable.qualifiers.binding, getBindingCount(context, variable));
}

void allocateBinding(Context& context, SlotAllocator& allocator, Variable& variable) {
    const uint32_t count = getBindingCount(context, variable);
    const std::optional<uint32_t> binding =
        allocator.allocate(variable.qualifiers.set, count, getBindingShift(context, variable));
    if (!binding) {
        context.diags.error(variable.loc, "descriptor set {} has no range of {} free bindings for '{}'",
                            variable.qualifiers.set, count, context.names[getLinkName(context.types, variable)]);
    }
    variable.qualifiers.binding = binding.value_or(0);
    variable.flags.add(VariableFlag::AutoBinding);
}

// The HLSL front end assigns a unit's automatic bindings before it has seen the explicit ones of later units. This
// reserves the explicit and the automatic bindings, and reassigns each automatic one that collides with an explicit
// one.
void reserveAssignedBindings(Context& context, SlotAllocator& allocator, std::span<Variable* const> assigned) {
    const auto isAutomatic = [](const Variable* variable) { return variable->flags.has(VariableFlag::AutoBinding); };
    for (const Variable* variable : assigned) {
        if (!isAutomatic(variable)) reserveBinding(context, allocator, *variable);
    }
    List<Variable*> colliding;
    for (Variable* variable : assigned) {
        const Qualifiers& qualifiers = variable->qualifiers;
        if (isAutomatic(variable) && allocator.findFree(qualifiers.set, 1, qualifiers.binding) != qualifiers.binding) {
            colliding.push(context.arena, variable);
        }
    }
    for (const Variable* variable : assigned) {
        if (isAutomatic(variable)) reserveBinding(context, allocator, *variable);
    }
    const Variable* previous = nullptr;
    for (Variable* variable : colliding) {
        // The typed views of a descriptor heap have one name, and must keep sharing a binding.
        if (previous != nullptr && variable->name != Name::None && variable->name == previous->name) {
            variable->qualifiers.binding = previous->qualifiers.binding;
        } else {
            allocateBinding(context, allocator, *variable);
        }
        previous = variable;
    }
}

}  // namespace

void assignBindings(Context& context, Program& program) {
    List<Variable*> assigned;
    List<Variable*> unassigned;
    for (Variable* variable : program.globals) {
        if (!isResource(context.types, *variable)) continue;
        if (variable->qualifiers.set == kUnset) variable->qualifiers.set = context.options->bindings.defaultSet;
        if (variable->qualifiers.binding != kUnset) {
            variable->qualifiers.binding += getBindingShift(context, *variable);
            assigned.push(context.arena, variable);
        } else if (context.options->autoBindings) {
            unassigned.push(context.arena, variable);
        } else {
            context.diags.error(variable->loc,
                                "resource '{}' needs a binding, such as 'layout(binding = 0)', because automatic "
                                "bindings are disabled",
                                context.names[getLinkName(context.types, *variable)]);
        }
    }
    if (unassigned.empty() && program.units.size() == 1) return;

    SlotAllocator allocator;
    reserveAssignedBindings(context, allocator, assigned.span());
    if (unassigned.empty()) return;
    // Statically used resources are numbered first, which matches glslang.
    const std::span<const bool> isReachable = findReachableVariables(context, program);
    for (const bool isUsed : {true, false}) {
        for (Variable* variable : unassigned) {
            if (isReachable[variable->id] == isUsed) allocateBinding(context, allocator, *variable);
        }
    }
}

}  // namespace shadercook::linking
