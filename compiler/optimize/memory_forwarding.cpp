#include "optimize/memory_forwarding.h"

#include <algorithm>

#include "ir/memory_access.h"

namespace shadercook::optimize {

using ir::MemorySet;
using ir::Value;

MemoryForwarder::MemoryForwarder(ir::Module& module, Simplifier& builder, MemoryForwardingTables& tables)
    : module_(module), builder_(builder), tables_(tables) {
    for (auto* table : {&tables.byInst, &tables.byLocal, &tables.byGlobal}) table->clear();
}

AvailableValue& MemoryForwarder::getAvailableValue(Value pointer) {
    std::vector<AvailableValue>& table = pointer.isLocal()    ? tables_.byLocal
                                         : pointer.isGlobal() ? tables_.byGlobal
                                                              : tables_.byInst;
    if (pointer.index() >= table.size()) table.resize(pointer.index() + 1);
    return table[pointer.index()];
}

AvailableValue& MemoryForwarder::getAliasClass(Value pointer) {
    const Value root = module_.getRoot(pointer);
    const spv::StorageClass storage = module_.getPointerInfo(pointer).storage;
    const bool isDistinct =
        root.isLocal() ||
        (root.isGlobal() && (storage == spv::StorageClassPrivate || storage == spv::StorageClassOutput));
    return isDistinct ? getAvailableValue(root) : sharedMemory_;
}

// Includes Volatile wherever no access may be removed.
QualifierFlags MemoryForwarder::getQualifiers(Value pointer) const {
    const spv::StorageClass storage = module_.getPointerInfo(pointer).storage;
    if (storage == spv::StorageClassFunction || storage == spv::StorageClassOutput) return {};
    if (storage == spv::StorageClassInput || pointer.isUndefined()) return Qualifier::Volatile;
    const QualifierFlags qualifiers = ir::traceAccess(module_, module_.functions.back(), pointer).qualifiers;
    return storage != spv::StorageClassWorkgroup && qualifiers.has(kAnyCoherence) ? Qualifier::Volatile : qualifiers;
}

ir::InstFlags MemoryForwarder::recordEffects(const ir::OpcodeInfo& info, ir::Values operands) {
    const ir::Effects effects = info.effects;
    if (effects.writes == MemorySet::Any) {
        invalidateAll();
        return {};
    }
    if (effects.writes == MemorySet::Shared) sharedMemory_.lastWrite = ++time_;
    if (effects.reads == MemorySet::None) return {};
    if (effects.reads == MemorySet::Any) pinStores();
    sharedMemory_.lastRead = ++time_;

    QualifierFlags qualifiers;
    if (info.traits.has(ir::Trait::Loads)) qualifiers = getQualifiers(operands[0]);
    if (info.traits.has(ir::Trait::Image))
        qualifiers = ir::traceImageQualifiers(module_, module_.functions.back(), operands[0]);
    const bool isVolatile =
        qualifiers.has(Qualifier::Volatile) || (info.traits.has(ir::Trait::Image) && qualifiers.has(kAnyCoherence));
    return isVolatile ? ir::InstFlag::Volatile : ir::InstFlags{};
}

Value MemoryForwarder::emitLoad(Value pointer, ir::InstFlags flags) {
    const Type type = module_.getPointerInfo(pointer).pointee;
    const QualifierFlags qualifiers = getQualifiers(pointer);
    if (qualifiers.has(Qualifier::Volatile)) {
        pinStores();
        return builder_.addInstruction(spv::OpLoad, type, {pointer}, flags | ir::InstFlag::Volatile);
    }
    // Without `restrict`, another declaration may write the memory of a `readonly` one.
    const bool isImmutable = qualifiers.has(Qualifier::ReadOnly) && qualifiers.has(Qualifier::Restrict);
    const uint32_t validSince = std::max(invalidatedAt_, isImmutable ? 0 : getAliasClass(pointer).lastWrite);
    if (const AvailableValue& available = getAvailableValue(pointer);
        available.time >= validSince && builder_.isRegionOpen(available.region))
        return available.value;
    getAliasClass(pointer).lastRead = ++time_;
    AvailableValue& available = getAvailableValue(pointer);
    available.value = builder_.addInstruction(spv::OpLoad, type, {pointer}, flags);
    available.region = builder_.getRegion();
    available.store = {};
    available.time = time_;
    return available.value;
}

void MemoryForwarder::emitStore(Value pointer, Value value) {
    value = builder_.buildRelayout(value, module_.getPointerInfo(pointer).pointee);
    if (getQualifiers(pointer).has(Qualifier::Volatile)) {
        invalidateAll();
        builder_.addInstruction(spv::OpStore, kVoid, {pointer, value});
        return;
    }
    const spv::StorageClass storage = module_.getPointerInfo(pointer).storage;
    if (value.isUndefined() && (storage == spv::StorageClassFunction || storage == spv::StorageClassOutput)) return;
    const uint32_t unreadSince = std::max(storesPinnedAt_, getAliasClass(pointer).lastRead);
    getAliasClass(pointer).lastWrite = ++time_;
    AvailableValue& available = getAvailableValue(pointer);
    // A resource whose contents reach an output or a buffer counts as used, even if they are overwritten there.
    const bool isRemovable = available.value.isConstant() || module_.getRoot(pointer).isLocal();
    if (available.store && available.time > unreadSince && isRemovable) builder_.eraseInstruction(available.store);
    available.store = builder_.addInstruction(spv::OpStore, kVoid, {pointer, value});
    available.value = value;
    available.region = builder_.getRegion();
    available.time = time_;
    combineStores(available.store, unreadSince);
}

// Consecutive stores that cover a vector, a short array or a small struct become one.
void MemoryForwarder::combineStores(Value store, uint32_t unreadSince) {
    StoreSequence sequence = std::exchange(storeSequence_, {});
    const Value pointer = module_[store][0];
    const Type partType = module_.getType(module_[store][1]);
    if (module_.getOpcode(pointer) != spv::OpAccessChain || !partType.isScalarOrVector() ||
        getBitWidth(partType.getScalar()) < 32)
        return;
    const ir::Values steps = module_[pointer].operands();
    if (!steps.back().isConstant() || builder_.getConstantIndex(steps.back()) >= sequence.stores.size()) return;
    const ir::Values parentSteps = steps.first(steps.size() - 1);
    if (sequence.time <= unreadSince || !std::ranges::equal(sequence.parentSteps, parentSteps))
        sequence = {parentSteps};
    sequence.stores[builder_.getConstantIndex(steps.back())] = store;
    sequence.time = time_;
    storeSequence_ = sequence;

    const auto count = static_cast<uint32_t>(std::ranges::find(sequence.stores, Value()) - sequence.stores.begin());
    if (count == 0) return;
    const TypeTable& types = module_.context->types;
    const Value parent = builder_.buildAccessChain(parentSteps[0], parentSteps.subspan(1));
    const Type type = module_.getPointerInfo(parent).pointee;
    const bool isCombinable =
        type.isStruct()  ? !types.getStructInfo(type).isBlock && !types.getStructInfo(type).isLaidOut
        : type.isArray() ? partType.isScalar() && types.getArrayInfo(type).size == ArraySize::Fixed
                         : type.isVector();
    if (!isCombinable || types.getElementCount(type) != count) return;
    std::array<Value, 4> parts;
    for (uint32_t i = 0; i < count; ++i) {
        parts[i] = module_[sequence.stores[i]][1];
        builder_.eraseInstruction(sequence.stores[i]);
    }
    emitStore(parent, builder_.buildConstruct(type, std::span(parts).first(count)));
}

}  // namespace shadercook::optimize
