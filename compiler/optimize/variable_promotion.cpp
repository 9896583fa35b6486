// Rewrites the declarations, loads and stores of promoted variables.
#include "optimize/ssa_rewriter.h"

namespace shadercook::optimize {

using ir::Value;

Value SsaRewriter::declareVariable(const Variable* source, Type type, const VariableInfo& info) {
    if (info.uses.has(Use::Escapes)) return addMemory(source, type);
    const Value reference = addReference({slots_.size(), type, info.uses.has(Use::Indexed)});
    const bool isRelaxed = source != nullptr && types_.isRelaxedPrecision(source->qualifiers.flags, source->type);
    addSlots(source, type, info.uses.has(Use::Indexed), isRelaxed);
    debug_.nameSlots(source, tables_.references.back());
    return reference;
}

Value SsaRewriter::addMemory(const Variable* source, Type type) {
    const Value local = addLocal(source, type);
    addInstruction(ir::kDeclare, kVoid, {local});
    return local;
}

void SsaRewriter::addSlots(const Variable* source, Type type, bool isIndexed, bool isRelaxed) {
    if (layout_.isSplit(type, isIndexed)) {
        for (uint32_t i = 0; i < types_.getElementCount(type); ++i) {
            if (type.isStruct()) isRelaxed = types_.getMembers(type)[i].qualifiers.flags.has(kRelaxedPrecision);
            addSlots(nullptr, types_.getElementType(type, i), isIndexed, isRelaxed);
        }
    } else if (type.isAggregate() || type.getKind() == TypeKind::RayQuery ||
               ((type.isMatrix() || type.isExtended()) && isIndexed)) {
        slots_.add(kVoid, addMemory(source, type));
    } else {
        slots_.add(type, Value::undefined(type), isRelaxed ? ir::InstFlag::Relaxed : InstFlags{});
        madeProgress_ = true;
    }
}

Value SsaRewriter::addReference(const SlotReference& reference) {
    tables_.references.push_back(reference);
    return Value::literal(static_cast<uint32_t>(tables_.references.size() - 1));
}

// Converts a reference to a slot that is in memory to its pointer.
Value SsaRewriter::resolveReference(Value pointer) {
    if (!isReference(pointer)) return pointer;
    const SlotReference& reference = tables_.references[pointer.index()];
    return isInMemory(reference) ? slots_[reference.slot] : pointer;
}

bool SsaRewriter::isInMemory(const SlotReference& reference) {
    return !layout_.isSplit(reference) && slots_.getType(reference.slot).isVoid();
}

Value SsaRewriter::visitAccessChain(const Inst& chain) {
    const std::span<Value> operands = mapOperands(chain);
    if (!isReference(operands[0])) return buildAccessChain(operands[0], operands.subspan(1));
    SlotReference reference = tables_.references[operands[0].index()];
    for (size_t index = 1; index < operands.size(); ++index) {
        if (isInMemory(reference)) return buildAccessChain(slots_[reference.slot], operands.subspan(index));
        if (reference.type.isAggregate()) {
            reference = layout_.getPart(
                reference, std::min(getConstantIndex(operands[index]), types_.getElementCount(reference.type) - 1));
        } else {
            reference.steps[reference.stepCount++] = operands[index];
            reference.type = types_.getElementType(reference.type);
        }
    }
    return addReference(reference);
}

Value SsaRewriter::emitLoad(Value pointer, InstFlags flags) {
    if (!isReference(pointer)) return loadMemory(pointer, flags);
    return loadSlots(SlotReference(tables_.references[pointer.index()]), flags);
}

Value SsaRewriter::loadMemory(Value pointer, InstFlags flags) {
    if (isReadOnly(pointer)) return loadReadOnly(pointer, flags);
    if (const Value resource = resourceCopies_.empty() ? Value() : loadCopiedResource(pointer)) {
        madeProgress_ = true;
        return resource;
    }
    return memory_.emitLoad(pointer, flags);
}

// None unless `pointer` points into a local array of handles whose elements are known.
Value SsaRewriter::loadCopiedResource(Value pointer) {
    for (const auto& [local, value] : resourceCopies_) {
        if (local == pointer) return value;
    }
    if (module_.getOpcode(pointer) != spv::OpAccessChain) return {};
    const Values steps = module_[pointer].operands();
    Value value = loadCopiedResource(steps[0]);
    for (const Value step : steps.subspan(1)) {
        if (!value || (!step.isConstant() && module_.getOpcode(value) != spv::OpCompositeConstruct)) return {};
        value = step.isConstant() ? buildExtract(value, getConstantIndex(step))
                                  : selectResource(module_[value].operands(), step);
    }
    return value;
}

Value SsaRewriter::loadSlots(const SlotReference& reference, InstFlags flags) {
    if (layout_.isSplit(reference)) {
        const std::span<Value> parts = arena_.allocateArray<Value>(types_.getElementCount(reference.type));
        for (uint32_t i = 0; i < parts.size(); ++i) parts[i] = loadSlots(layout_.getPart(reference, i), {});
        return buildConstruct(reference.type, parts);
    }
    Value value = slots_[reference.slot];
    if (slots_.getType(reference.slot).isVoid()) return buildRelayout(loadMemory(value, flags), reference.type);
    for (const Value step : std::span(reference.steps).first(reference.stepCount)) {
        value = step.isConstant() ? buildExtract(value, getConstantIndex(step), flags)
                                  : buildOperation(spv::OpVectorExtractDynamic, reference.type, {value, step}, flags);
    }
    return value;
}

void SsaRewriter::visitStore(const Inst& store) {
    const Value pointer = mapValueOrReference(store[0]);
    const Value value = mapValue(store[1]);
    if (!isReference(pointer)) return memory_.emitStore(pointer, value);
    const SlotReference reference = tables_.references[pointer.index()];
    const bool isOnlyStore = !store[0].isInst() && !analysis_.getVariableInfo(store[0]).uses.has(Use::Rewritten);
    storeSlots(reference, buildRelayout(value, reference.type), isOnlyStore);
}

void SsaRewriter::storeSlots(const SlotReference& reference, Value value, bool isOnlyStore) {
    if (layout_.isSplit(reference)) {
        for (uint32_t i = 0; i < types_.getElementCount(reference.type); ++i) {
            storeSlots(layout_.getPart(reference, i), buildExtract(value, i), isOnlyStore);
        }
    } else if (!slots_.getType(reference.slot).isVoid()) {
        const Values steps = std::span(reference.steps).first(reference.stepCount);
        slots_.set(reference.slot, insertAtPath(slots_[reference.slot], steps, value));
        debug_.reportValue(reference.slot);
    } else if (const Value origin = isOnlyStore ? findOrigin(value) : Value()) {
        slots_.rebind(reference.slot, origin);  // Copy propagation: read the source directly.
    } else if (reference.type.getKind() != TypeKind::RayQuery) {
        if (isOnlyStore && types_.containsHandles(reference.type))
            resourceCopies_.push(arena_, {slots_[reference.slot], value});
        memory_.emitStore(slots_[reference.slot], value);
    }
}

Value SsaRewriter::insertAtPath(Value whole, Values steps, Value part) {
    if (steps.empty()) return part;
    if (!steps[0].isConstant())
        return buildOperation(spv::OpVectorInsertDynamic, module_.getType(whole), {whole, part, steps[0]});
    const uint32_t index = getConstantIndex(steps[0]);
    if (steps.size() > 1) part = insertAtPath(buildExtract(whole, index), steps.subspan(1), part);
    return buildInsert(part, whole, index);
}

}  // namespace shadercook::optimize
