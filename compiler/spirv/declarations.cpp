// Declares constants, specialization constants and globals.
#include "spirv/declarations.h"
#include "tree/node_traits.h"

namespace shadercook::spirv {

using ir::Value;
using ir::ValueKind;

void Declarations::reset(const ir::Module& module) {
    module_ = &module;
    context_ = module.context;
    types_ = &context_->types;
    constants_ = &context_->constants;
    options_ = context_->options;
    const Program& program = *module.program;
    usesMemoryModel_ = options_->vulkanMemoryModel || program.isSetInAnyUnit(&TranslationUnit::vulkanMemoryModel);

    const bool usesVariablePointers = program.isSetInAnyUnit(&TranslationUnit::variablePointers);
    usesStorageBufferClass_ =
        isSpirvAtLeast(3) || usesVariablePointers || program.isSetInAnyUnit(&TranslationUnit::storageBufferClass);

    for (Section& section : sections_) section.clear();
    requirements_.reset(module);
    usesAddresses_ = requirements_.has(spv::CapabilityPhysicalStorageBufferAddresses);
    if (usesMemoryModel_) requirements_.add(spv::CapabilityVulkanMemoryModel);
    if (usesVariablePointers) requirements_.add(spv::CapabilityVariablePointers);
    metadata_ = {{}, context_->arena.allocateArray<bool>(context_->variableCount)};
    nextId_ = 1;
    numericIds_ = {};
    importIds_ = {};
    heapIds_ = {};
    otherImports_.clear();
    for (auto* ids : {&arrayIds_, &pointerIds_, &constantIds_, &heapArrayIds_, &declaredGlobals_, &stack_})
        ids->clear();
    for (auto* existing : {&otherTypes_, &undefineds_, &specializedArrays_, &forwardPointers_}) existing->clear();
    globalIds_.assign(module.globals.size(), 0);
    specIds_.assign(module.specs.size(), 0);
    addedGlobalQualifiers_.clear();
    structs_.clear();
    memberLocations_.clear();
    onceDecorations_.clear();
    uniqueTypes_.clear();
    openStructs_ = 0;
}

Id Declarations::getValueId(Value value) {
    switch (value.kind()) {
    case ValueKind::Constant: return getConstantId(value.constant());
    case ValueKind::Literal: return value.index();
    case ValueKind::Global: markUsed(module_->globals[value.index()].source); return getGlobalId(value.index());
    case ValueKind::SpecConstant:
        markUsed(module_->specs[value.index()].source);
        return getSpecConstantId(value.index());
    default: return getUndefId(module_->getType(value));
    }
}

void Declarations::markUsed(const Variable* variable) {
    if (variable == nullptr || std::exchange(metadata_.isUsed[variable->id], true)) return;
    requirements_.addForBuiltIn(variable->qualifiers.builtIn, true);
    // A default argument or an initializer may refer to it outside any function.
    if (variable->storage == spv::StorageClassWorkgroup && !kWorkgroupStages.has(module_->stages))
        context_->diags.error(variable->loc, "shared memory is not available in a {} shader",
                              getStageName(module_->entries[0].source->stage));
}

Id Declarations::getConstantId(ConstId constant) {
    const auto index = static_cast<uint32_t>(constant);
    if (const Id existing = getOrGrow(constantIds_, index); existing != 0) return existing;
    const Type constantType = constants_->getType(constant);
    const Id typeId = getTypeId(constantType);
    if (constantType.isScalar()) {
        addScalar(constant, typeId, constantIds_[index] = allocateId(), false);
        return constantIds_[index];
    }

    const size_t start = stack_.size();
    const bool isNull = !constantType.isNumeric() && constants_->isZero(constant);
    if (isNull) requirements_.addForArithmetic(constantType);
    const size_t count =
        constantType.isNumeric() ? types_->getElementCount(constantType) : constants_->getComponents(constant).size();
    for (uint32_t part = 0; part < count; ++part) {
        stack_.push_back(this->getConstantId(constants_->getElement(constant, part)));
    }
    const Id id = allocateId();
    (*this)[SectionKind::Globals].add(isNull ? spv::OpConstantNull : spv::OpConstantComposite, {typeId, id},
                                      std::span(stack_).subspan(start));
    stack_.resize(start);
    return constantIds_[index] = id;
}

void Declarations::addScalar(ConstId constant, Id typeId, Id id, bool isSpecializable) {
    Section& globals = (*this)[SectionKind::Globals];
    const Scalar scalar = constants_->getType(constant).getScalar();
    uint64_t bits = constants_->getComponents(constant)[0];
    if (scalar == Scalar::Bool) {
        const spv::Op ifTrue = isSpecializable ? spv::OpSpecConstantTrue : spv::OpConstantTrue;
        const spv::Op ifFalse = isSpecializable ? spv::OpSpecConstantFalse : spv::OpConstantFalse;
        return globals.add(bits != 0 ? ifTrue : ifFalse, {typeId, id});
    }
    requirements_.addForArithmetic(scalar);
    if (isSigned(scalar)) bits = static_cast<uint64_t>(toInteger(scalar, bits));
    const std::array<uint32_t, 2> halves{static_cast<uint32_t>(bits), static_cast<uint32_t>(bits >> 32)};
    globals.add(isSpecializable ? spv::OpSpecConstant : spv::OpConstant, {typeId, id},
                std::span(halves).first(getBitWidth(scalar) == 64 ? 2 : 1));
}

Id Declarations::getUndefId(Type undefinedType) {
    for (const TypeAndId& existing : undefineds_) {
        if (existing.type == undefinedType) return existing.id;
    }
    const Id typeId = getTypeId(undefinedType);
    requirements_.addForArithmetic(undefinedType);
    undefineds_.push_back({undefinedType, allocateId()});
    (*this)[SectionKind::Globals].add(spv::OpUndef, {typeId, undefineds_.back().id});
    return undefineds_.back().id;
}

// Iterative, because dependency chains are unbounded.
Id Declarations::getSpecConstantId(uint32_t index) {
    const size_t start = stack_.size();
    if (specIds_[index] == 0) stack_.push_back(index);
    while (stack_.size() > start) {
        const size_t pendingCount = stack_.size();
        const uint32_t next = stack_.back();
        for (const Value operand : module_->specs[next].inst.operands()) {
            if (operand.kind() == ValueKind::SpecConstant && specIds_[operand.index()] == 0)
                stack_.push_back(operand.index());
        }
        if (stack_.size() > pendingCount) continue;
        stack_.pop_back();
        if (specIds_[next] == 0) declareSpec(next);
    }
    return specIds_[index];
}

void Declarations::declareSpec(uint32_t index) {
    const auto& [inst, source] = module_->specs[index];
    const Id typeId = getTypeId(inst.type);
    const Id id = specIds_[index] = allocateId();
    if (inst.op == spv::OpSpecConstant) {
        addScalar(inst[0].constant(), typeId, id, true);
        decorate(id, spv::DecorationSpecId, source->qualifiers.specId);
        decorateInline({id}, source->qualifiers.decorations);
        return addName(id, source->name);
    }
    const size_t start = stack_.size();
    const bool isComposite = inst.op == spv::OpCompositeConstruct;
    if (!isComposite) stack_.push_back(inst.op);
    for (const Value operand : inst.operands())
        stack_.push_back(isMatrixLength(inst.op) ? getTypeId(module_->getType(operand)) : getValueId(operand));
    (*this)[SectionKind::Globals].add(isComposite ? spv::OpSpecConstantComposite : spv::OpSpecConstantOp, {typeId, id},
                                      std::span(stack_).subspan(start));
    stack_.resize(start);
    requirements_.addForArithmetic(inst.type);
}

Id Declarations::getGlobalId(uint32_t index) {
    if (globalIds_[index] != 0) return globalIds_[index];
    const ir::Global& variable = module_->globals[index];
    if (variable.source != nullptr && variable.source->qualifiers.isInHeap()) {
        globalIds_[index] = getHeapId(index);
        // An image in a heap has no variable of its own to decorate, unlike a block's members.
        const QualifierFlags qualifiers = variable.source->qualifiers.flags;
        if (types_->stripArrays(variable.type).isImage() && !usesMemoryModel_) {
            if (qualifiers.has(kAnyCoherence | Qualifier::Volatile))
                decorateOnce(globalIds_[index], spv::DecorationCoherent);
            if (qualifiers.has(Qualifier::Volatile)) decorateOnce(globalIds_[index], spv::DecorationVolatile);
        }
        return globalIds_[index];
    }
    // The ids in a decoration are declared before what it decorates.
    for (const Annotation* decoration = variable.source != nullptr ? variable.source->qualifiers.decorations : nullptr;
         decoration != nullptr; decoration = decoration->next) {
        for (const Expr* operand : decoration->operands) {
            if (operand->isLvalue() || operand->isConstantOrSpec()) getExpressionId(operand);
        }
    }
    const spv::StorageClass storage = getSpirvStorageClass(variable.storage);
    const Id typeId = getPointerTypeId(variable.type, storage);
    Id initializer = 0;
    if (variable.initializer && storage == spv::StorageClassWorkgroup) {
        (*this)[SectionKind::Globals].add(spv::OpConstantNull, {getTypeId(variable.type), initializer = allocateId()});
    } else if (variable.initializer) {
        initializer = getValueId(variable.initializer);
    }
    const Id id = globalIds_[index] = allocateId();
    (*this)[SectionKind::Globals].add(spv::OpVariable, {typeId, id, toWord(storage)}, makeOptionalOperand(initializer));
    declaredGlobals_.push_back(index);
    requirements_.addForStorage(variable.type, storage);
    if (storage == spv::StorageClassHitObjectAttributeNV) requirements_.add(spv::CapabilityShaderInvocationReorderNV);
    if (storage == newspv::StorageClassHitObjectAttributeEXT)
        requirements_.add(newspv::CapabilityShaderInvocationReorderEXT);
    if (storage == spv::StorageClassAtomicCounter) requirements_.add(spv::CapabilityAtomicStorage);
    decorateVariable(id, variable.source, variable.type, true);
    if (variable.source != nullptr && storage != spv::StorageClassPrivate) decorateGlobal(id, variable);
    return id;
}

Id Declarations::getImportId(ExtendedSet set) {
    constexpr std::string_view kNames[] = {"GLSL.std.450", "NonSemantic.DebugPrintf",
                                           "NonSemantic.Shader.DebugInfo.100"};
    Id& id = importIds_[static_cast<size_t>(set)];
    if (id != 0) return id;
    if (set != ExtendedSet::GlslStd) requirements_.addExtension("SPV_KHR_non_semantic_info", 6);
    id = allocateId();
    (*this)[SectionKind::Imports].addText(spv::OpExtInstImport, {id}, kNames[static_cast<size_t>(set)]);
    return id;
}

Id Declarations::addString(std::string_view text) {
    const Id id = allocateId();
    (*this)[SectionKind::Sources].addText(spv::OpString, {id}, text);
    return id;
}

}  // namespace shadercook::spirv
