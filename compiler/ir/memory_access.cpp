#include "ir/memory_access.h"

#include <algorithm>

#include "support/stage_sets.h"

namespace shadercook::ir {
namespace {

static_assert(kAccessQualifiers.getBits() < 1U << 29, "kQualified holds them in a literal operand");

constexpr uint32_t kDefaultReferenceAlignment = 16;

uint32_t getLowestBit(uint64_t number) { return static_cast<uint32_t>(number & (~number + 1)); }

uint32_t getMaxScalarSize(const TypeTable& types, Type type) {
    if (type.isNumeric()) return getBitWidth(type.getScalar()) / 8;
    if (type.isArray() || types.hasExtendedComponents(type)) return getMaxScalarSize(types, types.getElementType(type));
    if (!type.isStruct()) return 8;
    uint32_t largest = 1;
    for (const Member& member : types.getMembers(type))
        largest = std::max(largest, getMaxScalarSize(types, member.type));
    return largest;
}

void applyAccessChain(const Module& module, const Inst& chain, MemoryAccess& access) {
    const TypeTable& types = module.context->types;
    Type type = module.getPointerInfo(chain[0]).pointee;
    for (const Value step : chain.operands().subspan(1)) {
        const uint64_t index = step.isConstant() ? module.context->constants.getComponents(step.constant())[0] : 1;
        uint64_t offset = 0;
        if (type.isStruct()) {
            const Qualifiers& member = types.getMembers(type)[index].qualifiers;
            access.qualifiers.add(member.flags);
            if (member.isBuiltIn()) access.builtIn = member.builtIn;
            offset = member.offset;
        } else if (type.isArray()) {
            offset = index * types.getArrayInfo(type).stride;
        } else {
            offset = (type.isMatrix() ? 1 : index) * getBitWidth(types.getElementType(type).getScalar()) / 8;
        }
        if (access.alignment != 0) access.alignment = getLowestBit(access.alignment | offset);
        type = types.getElementType(type, static_cast<uint32_t>(index));
    }
}

MemoryAccess tracePointer(const Module& module, const Function& function, Value pointer) {
    const Opcode op = module.getOpcode(pointer);
    if (op == spv::OpAccessChain || isAnnotation(op)) {
        const Inst& inst = module[pointer];
        MemoryAccess access = tracePointer(module, function, inst[0]);
        if (op == kAligned) access.alignment = inst[1].index();
        if (op == kQualified) access.qualifiers.add(QualifierFlags::fromBits(inst[1].index()));
        if (op == spv::OpAccessChain) applyAccessChain(module, inst, access);
        return access;
    }
    const Variable* source = pointer.isGlobal() ? module.globals[pointer.index()].source : nullptr;
    if (op == spv::OpFunctionParameter) source = function.source->parameters[pointer.index() - function.firstInst];
    MemoryAccess access;
    if (source != nullptr) access = {source->qualifiers.flags, 0, source->qualifiers.builtIn};
    const PointerInfo target = module.getPointerInfo(pointer);
    if (target.storage == spv::StorageClassWorkgroup) access.qualifiers.add(Qualifier::WorkgroupCoherent);
    if (target.storage == spv::StorageClassPhysicalStorageBuffer) {
        const StructInfo* info =
            target.pointee.isStruct() ? &module.context->types.getStructInfo(target.pointee) : nullptr;
        access.alignment = info != nullptr && info->referenceAlignment != 0 ? info->referenceAlignment
                           : info != nullptr && info->isBlock ? kDefaultReferenceAlignment
                                                              : getMaxScalarSize(module.context->types, target.pointee);
    }
    return access;
}

}  // namespace

MemoryAccess traceAccess(const Module& module, const Function& function, Value pointer) {
    MemoryAccess access = tracePointer(module, function, pointer);
    if (access.alignment != 0) {
        // Vulkan requires the alignment of the largest scalar type.
        access.alignment =
            std::max(access.alignment, getMaxScalarSize(module.context->types, module.getPointerInfo(pointer).pointee));
    }
    return access;
}

QualifierFlags traceImageQualifiers(const Module& module, const Function& function, Value image) {
    QualifierFlags qualifiers;
    for (; isAnnotation(module.getOpcode(image)); image = module[image][0]) {
        if (module[image].op == kQualified) qualifiers.add(QualifierFlags::fromBits(module[image][1].index()));
    }
    if (module.getOpcode(image) != spv::OpLoad) return qualifiers;
    return qualifiers | tracePointer(module, function, module[image][0]).qualifiers;
}

// VUID-StandaloneSpirv-VulkanMemoryModel-04678
bool isVolatile(spv::BuiltIn builtIn, Stages stages) {
    if (builtIn == spv::BuiltInHelperInvocation) return true;
    if (builtIn == spv::BuiltInRayTmaxKHR) return stages.has(Stage::Intersection);
    const bool changesOnRepack = builtIn == spv::BuiltInSubgroupSize ||
                                 builtIn == spv::BuiltInSubgroupLocalInvocationId || builtIn == spv::BuiltInSMIDNV ||
                                 builtIn == spv::BuiltInWarpIDNV ||
                                 (builtIn >= spv::BuiltInSubgroupEqMask && builtIn <= spv::BuiltInSubgroupLtMask);
    stages.remove(Stage::AnyHit);
    return changesOnRepack && kRayStages.has(stages);
}

spv::Scope getCoherenceScope(QualifierFlags qualifiers) {
    if (qualifiers.has(Qualifier::DeviceCoherent)) return spv::ScopeDevice;
    if (qualifiers.has({Qualifier::Coherent, Qualifier::QueueFamilyCoherent, Qualifier::Volatile})) {
        return spv::ScopeQueueFamily;
    }
    if (qualifiers.has(Qualifier::WorkgroupCoherent)) return spv::ScopeWorkgroup;
    if (qualifiers.has(Qualifier::SubgroupCoherent)) return spv::ScopeSubgroup;
    return qualifiers.has(Qualifier::ShaderCallCoherent) ? spv::ScopeShaderCallKHR : spv::ScopeMax;
}

}  // namespace shadercook::ir
