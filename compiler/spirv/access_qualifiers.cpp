// Writes the qualifiers of memory accesses: coherence, volatility and NonUniform.
//
// Under the Vulkan memory model each access states its coherence in operands; otherwise the memory is decorated.
#include "ir/memory_access.h"
#include "spirv/code_writer.h"

namespace shadercook::spirv {

void CodeWriter::writeMemoryOperands(uint32_t start, Value pointer, bool isStore) {
    if (pointer.isLocal()) return;
    if (!declarations_.usesMemoryModel() && !module_->hasAccessQualifiers &&
        (pointer.isGlobal() || !declarations_.usesAddresses()))
        return;
    const ir::MemoryAccess access = ir::traceAccess(*module_, *function_, pointer);
    const spv::StorageClass storage = module_->getPointerInfo(pointer).storage;
    const bool isShared = storage == spv::StorageClassStorageBuffer || storage == spv::StorageClassUniform ||
                          storage == spv::StorageClassWorkgroup || storage == spv::StorageClassPhysicalStorageBuffer;
    const bool followsModel = declarations_.usesMemoryModel() && isShared;
    const spv::Scope scope = followsModel ? ir::getCoherenceScope(access.qualifiers) : spv::ScopeMax;
    uint32_t mask = 0;
    if (access.alignment != 0) mask |= spv::MemoryAccessAlignedMask;
    const bool isVolatileInput = storage == spv::StorageClassInput && (access.qualifiers.has(Qualifier::Volatile) ||
                                                                       ir::isVolatile(access.builtIn, module_->stages));
    if ((isShared && access.qualifiers.has(Qualifier::Volatile)) ||
        (declarations_.usesMemoryModel() && isVolatileInput)) {
        mask |= spv::MemoryAccessVolatileMask;
    }
    if (scope != spv::ScopeMax) {
        mask |= isStore ? spv::MemoryAccessMakePointerAvailableMask : spv::MemoryAccessMakePointerVisibleMask;
    }
    if (scope != spv::ScopeMax || (followsModel && access.qualifiers.has(Qualifier::NonPrivate))) {
        mask |= spv::MemoryAccessNonPrivatePointerMask;
    }
    if (isShared && access.qualifiers.has(Qualifier::NonTemporal)) mask |= spv::MemoryAccessNontemporalMask;
    if (mask != 0) code_.appendOperand(start, mask);
    if (access.alignment != 0) code_.appendOperand(start, access.alignment);
    if (scope != spv::ScopeMax) code_.appendOperand(start, getScopeId(scope));
}

Id CodeWriter::getScopeId(spv::Scope scope) {
    if (scope == spv::ScopeDevice) declarations_.getRequirements().add(spv::CapabilityVulkanMemoryModelDeviceScope);
    return declarations_.getUintId(scope);
}

void CodeWriter::writeTexelOperands(uint32_t start, const Inst& inst, const ir::OpcodeInfo& info) {
    const bool isWrite = inst.op == spv::OpImageWrite;
    if (!isWrite && inst.op != spv::OpImageRead && inst.op != spv::OpImageSparseRead) return;
    QualifierFlags qualifiers = ir::traceImageQualifiers(*module_, *function_, inst[0]);
    if (!declarations_.usesMemoryModel()) qualifiers = qualifiers & Qualifier::NonTemporal;
    const spv::Scope scope = ir::getCoherenceScope(qualifiers);
    const bool isShared = scope != spv::ScopeMax || qualifiers.has(Qualifier::NonPrivate);
    const bool isNonTemporal = qualifiers.has(Qualifier::NonTemporal) && declarations_.isSpirvAtLeast(6);
    if (!isShared && !isNonTemporal) return;
    if (inst.count == info.imageOperands) code_.appendOperand(start, 0);
    uint32_t& mask = code_[start + (isWrite ? 1 : 3) + info.imageOperands];
    if (isShared) mask |= spv::ImageOperandsNonPrivateTexelMask;
    if (isNonTemporal) mask |= spv::ImageOperandsNontemporalMask;
    if (qualifiers.has(Qualifier::Volatile)) mask |= spv::ImageOperandsVolatileTexelMask;
    if (scope == spv::ScopeMax) return;
    mask |= isWrite ? spv::ImageOperandsMakeTexelAvailableMask : spv::ImageOperandsMakeTexelVisibleMask;
    code_.appendOperand(start, getScopeId(scope));
}

// A copy of a handle or pointer has no decorations of its own, so the memory that it refers to takes them.
void CodeWriter::decorateQualifiedMemory(const Inst& annotation) {
    const auto qualifiers = QualifierFlags::fromBits(annotation[1].index());
    Value root = module_->getRoot(annotation[0]);
    if (annotation.type.isPointer()) {
        const PointerInfo target = module_->getPointerInfo(annotation[0]);
        if (target.storage == spv::StorageClassPhysicalStorageBuffer)
            return declarations_.addBlockQualifiers(target.pointee, qualifiers);
    } else if (module_->getOpcode(root) == spv::OpLoad) {
        root = module_->getRoot((*module_)[root][0]);
    }
    if (root.isGlobal()) declarations_.addGlobalQualifiers(root.index(), qualifiers);
}

// For an access chain that indexes an array of resources.
void CodeWriter::requireDescriptorIndexing(Value pointer, bool isNonUniformIndex) {
    if (module_->getOpcode(pointer) != spv::OpAccessChain) return;
    const Inst& chain = (*module_)[pointer];
    const Value base = module_->stripAnnotations(chain[0]);
    if (!base.isGlobal() || module_->stripAnnotations(chain[1]).isConstant()) return;
    const ir::Global& global = module_->globals[base.index()];
    if (!global.type.isArray() || global.source == nullptr) return;
    if (global.source->qualifiers.binding == kUnset && !global.source->qualifiers.isInHeap()) return;
    declarations_.getRequirements().addForDescriptorIndexing(module_->context->types.stripArrays(global.type),
                                                             global.storage, isNonUniformIndex);
}

// Vulkan requires the decoration on the handle or pointer that an access takes. The annotated value gets it too.
void CodeWriter::decorateNonUniform(uint32_t index) {
    const Inst& inst = insts_[index];
    const auto isResourcePointer = [&] {
        const spv::StorageClass storage = module_->context->types.getPointerInfo(inst.type).storage;
        return storage != spv::StorageClassFunction && storage != spv::StorageClassPrivate;
    };
    if (inst.op != ir::kNonUniform && !inst.type.isOpaque() && !(inst.type.isPointer() && isResourcePointer())) return;
    const Value value = module_->stripAnnotations(Value::inst(index));
    if (!value.isInst()) return;
    const Inst& definition = (*module_)[value];
    declarations_.getRequirements().add(spv::CapabilityShaderNonUniform);
    if (definition.op == spv::OpLoad && definition.type.isOpaque() && definition[0].isInst()) {
        declarations_.getRequirements().addForDescriptorIndexing(definition.type, spv::StorageClassUniformConstant,
                                                                 true);
    }
    if (inst.op == ir::kNonUniform) requireDescriptorIndexing(value, true);
    if (definition.op == spv::OpSampledImage) return;  // writeSampledImage() decorates each copy.
    // Several instructions may share an id.
    const Id id = getId(value);
    if (id >= hasNonUniformDecoration_.size()) hasNonUniformDecoration_.resize(declarations_.getIdBound());
    if (hasNonUniformDecoration_[id]) return;
    hasNonUniformDecoration_[id] = true;
    declarations_.decorate(id, spv::DecorationNonUniform);
}

}  // namespace shadercook::spirv
