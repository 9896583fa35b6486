// Declares types.
#include "ir/stored_types.h"
#include "spirv/declarations.h"
#include "support/hash.h"

namespace shadercook::spirv {

Id Declarations::findOrDeclareType(Type type) {
    if (type.isNumeric()) return numericIds_[getNumericSlot(type)] = declareNumeric(type);
    if (type.isStruct()) {
        const Id existing = getOrGrow(structs_, type.getPayload()).id;
        return existing != 0 ? existing : declareStruct(type);
    }
    if (type.isPointer() || type.isArray()) {
        std::vector<Id>& ids = type.isPointer() ? pointerIds_ : arrayIds_;
        if (const Id existing = getOrGrow(ids, type.getPayload()); existing != 0) return existing;
        const Id id = type.isPointer() ? declarePointer(type) : declareArray(type);
        return ids[type.getPayload()] = id;
    }
    for (const TypeAndId& existing : otherTypes_) {
        if (existing.type == type) return existing.id;
    }
    const Id id = type.isExtended() ? declareExtended(types_->getExtendedInfo(type)) : declareOpaque(type);
    otherTypes_.push_back({type, id});
    return id;
}

Id Declarations::addType(spv::Op op, Words operands) {
    const Id id = allocateId();
    (*this)[SectionKind::Globals].add(op, {id}, operands);
    return id;
}

Id Declarations::declareNumeric(Type numeric) {
    assert(numeric == getCanonicalNumeric(numeric));
    const Scalar scalar = numeric.getScalar();
    if (numeric.isMatrix()) {
        if (!isFloat(scalar)) return getTypeId(types_->getArray(numeric.getColumnType(), numeric.getColumnCount()));
        return addType(spv::OpTypeMatrix, {getTypeId(numeric.getColumnType()), numeric.getColumnCount()});
    }
    if (numeric.isVector()) return addType(spv::OpTypeVector, {getTypeId(scalar), numeric.getRowCount()});
    if (scalar == Scalar::Bool) return addType(spv::OpTypeBool, {});
    requirements_.addForScalarType(scalar);
    if (isStorageFloat(scalar))
        return addType(spv::OpTypeFloat, {getBitWidth(scalar), getStorageFloat(scalar).encoding});
    if (isFloat(scalar)) return addType(spv::OpTypeFloat, {getBitWidth(scalar)});
    return addType(spv::OpTypeInt, {getBitWidth(scalar), toWord(isSigned(scalar))});
}

Id Declarations::declareOpaque(Type opaque) {
    switch (opaque.getKind()) {
    case TypeKind::Image: break;
    case TypeKind::Sampler: return addType(spv::OpTypeSampler, {});
    case TypeKind::AccelerationStructure:
        if (!requirements_.has(spv::CapabilityRayTracingKHR) && !requirements_.has(spv::CapabilityRayTracingNV))
            requirements_.add(spv::CapabilityRayQueryKHR);
        return addType(spv::OpTypeAccelerationStructureKHR, {});
    case TypeKind::RayQuery:
        if (opaque == kHitObject) {
            requirements_.add(newspv::CapabilityShaderInvocationReorderEXT);
            return internType(newspv::OpTypeHitObjectEXT, {});
        }
        if (opaque == kHitObjectNv) {
            requirements_.add(spv::CapabilityShaderInvocationReorderNV);
            return addType(spv::OpTypeHitObjectNV, {});
        }
        requirements_.add(spv::CapabilityRayQueryKHR);
        return opaque == Type(TypeKind::RayQuery) ? addType(spv::OpTypeRayQueryKHR, {})
                                                  : getTypeId(Type(TypeKind::RayQuery));
    default: return addType(spv::OpTypeVoid, {});
    }
    ImageInfo image = opaque.getImageInfo();
    if (image.use == ImageUse::Combined) {
        image.use = ImageUse::Texture;
        const Id texture = getTypeId(Type::makeImage(image));
        // SPIR-V 1.6 has no sampled image of a buffer.
        return image.dim == spv::DimBuffer && isSpirvAtLeast(6) ? texture : addType(spv::OpTypeSampledImage, {texture});
    }
    requirements_.addForImageType(image);
    return addType(spv::OpTypeImage,
                   {getTypeId(image.sampled), toWord(image.dim), toWord(image.shadow), toWord(image.arrayed),
                    toWord(image.multisampled), image.use == ImageUse::Storage ? 2U : 1U, toWord(image.format)});
}

Id Declarations::declareExtended(const ExtendedInfo& info) {
    requirements_.addForExtendedType(info);
    // A matrix may have workgroup scope, so a specialized workgroup size must be declared first.
    for (const ir::Entry& entry : module_->entries) {
        for (const ir::Value size : entry.workgroupSize) {
            if (size && info.isMatrix()) getValueId(size);
        }
    }
    // Cooperative vector instructions accept only the type whose length is an id.
    const auto isCooperative = [](const ir::Inst& inst) {
        const spv::Capability capability = ir::getOpcodeInfo(inst.op).capability;
        return capability == newspv::CapabilityCooperativeVectorNV ||
               capability == newspv::CapabilityCooperativeVectorTrainingNV;
    };
    if (info.capability == newspv::CapabilityLongVectorEXT && info.getFixedLength() > 4 &&
        std::none_of(module_->insts.begin(), module_->insts.end(), isCooperative)) {
        return addType(spv::OpTypeVector, {getTypeId(info.getComponentType()), info.getFixedLength()});
    }
    const std::span<Id> operands = context_->arena.allocateArray<Id>(info.operands.size());
    std::transform(info.operands.begin(), info.operands.end(), operands.begin(), [&](const TypeOperand& operand) {
        if (operand.kind != TypeOperand::Kind::Constant)
            return operand.kind == TypeOperand::Kind::Type ? getTypeId(operand.type) : toWord(operand.value);
        return operand.specialized != nullptr ? getExpressionId(operand.specialized)
                                              : getConstantId(constants_->getSplat(operand.type, operand.value));
    });
    return internType(info.opcode, operands);
}

Id Declarations::getArrayLengthId(const ArrayInfo& info) {
    return info.size == ArraySize::Specialized ? getExpressionId(info.specLength) : getUintId(info.length);
}

Id Declarations::getExpressionId(const Expr* constant) {
    const auto matches = [&](const ir::SpecializedLength& length) { return length.expr == constant; };
    const auto& lengths = module_->specializedLengths;
    return getValueId(std::find_if(lengths.begin(), lengths.end(), matches)->value);
}

Id Declarations::declareArray(Type array) {
    const ArrayInfo info = types_->getArrayInfo(array);
    const Id element = getTypeId(info.element);
    const Id length = info.isSized() ? getArrayLengthId(info) : 0;
    if (info.size == ArraySize::Specialized) {
        // Each occurrence of the length expression creates a distinct Type.
        for (const TypeAndId& existing : specializedArrays_) {
            const ArrayInfo other = types_->getArrayInfo(existing.type);
            if (getTypeId(other.element) == element && other.stride == info.stride &&
                getArrayLengthId(other) == length) {
                return existing.id;
            }
        }
    }
    const Id id =
        length != 0 ? addType(spv::OpTypeArray, {element, length}) : addType(spv::OpTypeRuntimeArray, {element});
    if (info.size == ArraySize::Specialized) specializedArrays_.push_back({array, id});
    if (info.stride != 0) decorate(id, spv::DecorationArrayStride, info.stride);
    return id;
}

Id Declarations::declareStruct(Type record) {
    const size_t start = stack_.size();
    ++openStructs_;
    for (const Member& member : types_->getMembers(record)) stack_.push_back(getTypeId(member.type));
    const Id id = structs_[record.getPayload()].id = allocateId();
    (*this)[SectionKind::Globals].add(spv::OpTypeStruct, {id}, std::span(stack_).subspan(start));
    stack_.resize(start);
    decorateMembers(record, id);
    // A worklist avoids deep recursion on a long chain of pointers.
    while (openStructs_ == 1 && !forwardPointers_.empty()) {
        const TypeAndId pointer = forwardPointers_.back();
        forwardPointers_.pop_back();
        definePointer(pointer.id, types_->getPointerInfo(pointer.type));
    }
    --openStructs_;
    return id;
}

Id Declarations::declarePointer(Type pointer) {
    const PointerInfo info = types_->getPointerInfo(pointer);
    if (info.storage != spv::StorageClassPhysicalStorageBuffer) {
        if (getSpirvStorageClass(info.storage) != info.storage)
            return getPointerTypeId(info.pointee, getSpirvStorageClass(info.storage));
        const Id id = allocateId();
        definePointer(id, info);
        return id;
    }
    usesAddresses_ = true;
    requirements_.add(spv::CapabilityPhysicalStorageBufferAddresses);
    const Type stored = ir::getStoredType(*context_, info.pointee, info.storage);
    if (stored != info.pointee) return getPointerTypeId(stored, info.storage);

    const bool isForward = stored.isStruct() && getOrGrow(structs_, stored.getPayload()).id == 0 && openStructs_ != 0;
    if (!isForward) getTypeId(stored);
    if (pointerIds_[pointer.getPayload()] != 0) return pointerIds_[pointer.getPayload()];  // A recursive type
    const Id id = allocateId();
    // Without a forward pointer, the validator attributes the pointee's 8- and 16-bit types to the pointer's container.
    if (isForward || types_->getBlockInfo(stored) != nullptr)
        (*this)[SectionKind::Globals].add(spv::OpTypeForwardPointer, {id, toWord(info.storage)});
    if (isForward) {
        forwardPointers_.push_back({pointer, id});
    } else {
        definePointer(id, info);
    }
    return id;
}

void Declarations::definePointer(Id id, PointerInfo info) {
    const Id pointee = getTypeId(info.pointee);
    (*this)[SectionKind::Globals].add(spv::OpTypePointer, {id, toWord(info.storage), pointee});
    if (info.storage != spv::StorageClassPhysicalStorageBuffer) return;
    requirements_.addForStorage(info.pointee, info.storage);
    decorateBlock(info.pointee, info.storage);
}

spv::StorageClass Declarations::getSpirvStorageClass(spv::StorageClass storage) {
    if (storage != spv::StorageClassStorageBuffer) return storage;
    if (!usesStorageBufferClass_) return spv::StorageClassUniform;
    requirements_.addExtension("SPV_KHR_storage_buffer_storage_class", 3);
    return storage;
}

Id Declarations::getFunctionTypeId(std::span<const Id> resultAndParameters) {
    return internType(spv::OpTypeFunction, resultAndParameters);
}

Id Declarations::internType(Opcode op, std::span<const Id> operands) {
    Section& globals = (*this)[SectionKind::Globals];
    uint32_t hash = 0;
    for (const Id id : operands) hash = mixHash(hash, id);
    uint32_t position = uniqueTypes_.find(hash, [&](uint32_t start) {
        return globals[start] == ((operands.size() + 2) << 16 | op) &&
               std::equal(operands.begin(), operands.end(), &globals[start + 2]);
    });
    if (position == IndexSet::kNotFound) {
        position = globals.size();
        uniqueTypes_.insert(hash, position);
        globals.add(static_cast<spv::Op>(op), {allocateId()}, operands);
    }
    return globals[position + 1];
}

}  // namespace shadercook::spirv
