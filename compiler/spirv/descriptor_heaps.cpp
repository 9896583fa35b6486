// Writes descriptor heap accesses. In the IR each heap array is an ordinary array of resources; here they become views
// of the two untyped variables of SPV_EXT_descriptor_heap.
#include "spirv/code_writer.h"

namespace shadercook::spirv {

using namespace newspv;

Id Declarations::getUntypedPointerTypeId(spv::StorageClass storage) {
    return internType(OpTypeUntypedPointerKHR, std::array{toWord(storage)});
}

Id Declarations::getHeapId(uint32_t index) {
    const bool holdsSamplers = types_->stripArrays(module_->globals[index].type).getKind() == TypeKind::Sampler;
    Id& id = heapIds_[holdsSamplers ? 1 : 0];
    if (id != 0) return id;
    requirements_.add(CapabilityUntypedPointersKHR);
    requirements_.add(CapabilityDescriptorHeapEXT);
    const Id pointer = getUntypedPointerTypeId(spv::StorageClassUniformConstant);
    (*this)[SectionKind::Globals].add(OpUntypedVariableKHR,
                                      {pointer, id = allocateId(), spv::StorageClassUniformConstant});
    decorate(id, spv::DecorationBuiltIn, toWord(holdsSamplers ? BuiltInSamplerHeapEXT : BuiltInResourceHeapEXT));
    declaredGlobals_.push_back(index);
    return id;
}

Id Declarations::getHeapArrayTypeId(uint32_t index) {
    if (const Id existing = getOrGrow(heapArrayIds_, index); existing != 0) return existing;
    const ir::Global& array = module_->globals[index];
    const Type element = types_->getElementType(array.type);
    Id descriptor = getTypeId(element);
    if (element.isStruct()) {
        decorateBlock(element, array.storage);
        requirements_.addForStorage(element, getSpirvStorageClass(array.storage));
        descriptor = internType(OpTypeBufferEXT, std::array{toWord(getSpirvStorageClass(array.storage))});
    }
    const uint32_t explicitStride = array.source->qualifiers.heapStride;
    const Id stride = explicitStride != 0 ? getUintId(explicitStride) : allocateId();
    if (explicitStride == 0)
        (*this)[SectionKind::Globals].add(OpConstantSizeOfEXT, {getTypeId(kUint), stride, descriptor});
    const Id id = addType(spv::OpTypeRuntimeArray, {descriptor});
    (*this)[SectionKind::Decorations].add(spv::OpDecorateId, {id, toWord(DecorationArrayStrideIdEXT), stride});
    return heapArrayIds_[index] = id;
}

bool CodeWriter::isHeapArray(Value pointer) const {
    const Variable* source = pointer.isGlobal() ? module_->globals[pointer.index()].source : nullptr;
    return source != nullptr && source->qualifiers.isInHeap();
}

// Writes an access chain or a texel pointer, if it starts in a heap.
bool CodeWriter::writeHeapAccess(uint32_t index) {
    const Inst& inst = insts_[index];
    const bool isChain = inst.op == spv::OpAccessChain;
    if (!isHeapArray(isChain ? inst[0] : module_->getRoot(inst[0]))) return false;
    lines_.setLocation(inst.loc);
    Id& id = ids_[index];
    const auto add = [&](Opcode op, Id type, Words operands, std::span<const Value> rest) {
        operands_ = {type, declarations_.allocateId()};
        operands_.insert(operands_.end(), operands);
        for (const Value operand : rest) operands_.push_back(getId(operand));
        code_.add(op, {}, operands_);
        id = operands_[1];
    };
    if (!isChain) {
        add(OpUntypedImageTexelPointerEXT, declarations_.getUntypedPointerTypeId(spv::StorageClassImage),
            {declarations_.getTypeId(module_->getPointerInfo(inst[0]).pointee)}, inst.operands());
        return true;
    }

    add(OpUntypedAccessChainKHR, declarations_.getUntypedPointerTypeId(spv::StorageClassUniformConstant),
        {declarations_.getHeapArrayTypeId(inst[0].index())}, inst.operands().first(2));
    const PointerInfo array = module_->getPointerInfo(inst[0]);
    const Type element = module_->context->types.getElementType(array.pointee);
    if (element.isStruct()) add(OpBufferPointerEXT, declarations_.getPointerTypeId(element, array.storage), {id}, {});
    if (inst.count > 2) add(spv::OpAccessChain, declarations_.getTypeId(inst.type), {id}, inst.operands().subspan(2));
    return true;
}

}  // namespace shadercook::spirv
