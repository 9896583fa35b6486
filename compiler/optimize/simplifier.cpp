// Value numbering, constant folding, and loads of read-only memory.
#include "optimize/simplifier.h"

#include <algorithm>

#include "ir/image_operands.h"
#include "ir/memory_access.h"
#include "types/fold.h"

namespace shadercook::optimize {

using ir::Value;

Simplifier::Simplifier(ir::Module& module, SimplifierTables& tables, bool splitsLoads)
    : IrBuilder(module), tables_(tables), splitsLoads_(splitsLoads) {
    tables_.regions.clear();
}

void Simplifier::clearValueNumbers() {
    tables_.index.clear();
    tables_.numbered.clear();
}

uint32_t Simplifier::getConstantIndex(Value constant) const {
    return static_cast<uint32_t>(std::min<uint64_t>(constants_.getComponents(constant.constant())[0], UINT32_MAX));
}

Value Simplifier::buildOperation(Opcode op, Type type, std::span<Value> operands, InstFlags flags) {
    switch (op) {
    case spv::OpCompositeExtract: {
        Value part = operands[0];
        for (const Value index : operands.subspan(1)) part = buildExtract(part, index.index(), flags);
        return part;
    }
    case spv::OpCompositeConstruct: return buildConstruct(type, operands, flags);
    case spv::OpVectorShuffle: return buildShuffle(type, operands, flags);
    case ir::kRelayout: return buildRelayout(operands[0], type);
    case spv::OpCopyObject: return operands[0];
    case ir::kNonUniform:
        if (!operands[0].isInst() && !operands[0].isConstant()) return operands[0];
        [[fallthrough]];
    case ir::kQualified:
        if (operands[0].isUndefined()) return operands[0];
        if (module_.getOpcode(operands[0]) == op && (op == ir::kNonUniform || module_[operands[0]][1] == operands[1]))
            return operands[0];
        [[fallthrough]];
    case ir::kAligned: return numberValue(op, module_.getType(operands[0]), operands, flags);
    case spv::OpCompositeInsert:
        if (operands.size() == 3) return buildInsert(operands[0], operands[1], operands[2].index(), flags);
        break;
    default: break;
    }
    const ir::OpcodeInfo& info = ir::getOpcodeInfo(op);
    if (info.imageOperands != 0 && info.imageOperands < operands.size()) {
        ir::updateImageOffsetMask(operands.subspan(info.imageOperands));
    }
    if (info.effects.kind > ir::EffectClass::NonSpeculatable) return addInstruction(op, type, operands, flags);
    // The rules below do not apply to extended types.
    if (type.isExtended() || (!operands.empty() && module_.getType(operands[0]).isExtended()))
        return numberValue(op, type, operands, flags);
    if (const Value folded = foldConstants(op, type, operands)) return folded;
    if (const Value simplified = simplify(op, type, operands, flags)) return simplified;
    return numberValue(op, type, operands, flags);
}

Value Simplifier::foldConstants(Opcode op, Type type, Values operands) {
    std::array<ConstId, 4> ids{};
    if (operands.empty() || operands.size() > ids.size() || type.isPointer() || type.isOpaque()) return {};
    for (size_t i = 0; i < operands.size(); ++i) {
        if (!operands[i].isConstant()) return {};
        if (module_.hasFloatControls &&
            (type.hasFloatComponents() || module_.getType(operands[i]).hasFloatComponents()))
            return {};
        ids[i] = operands[i].constant();
    }
    const ConstId result = foldInstruction(constants_, op, type, std::span(ids).first(operands.size()));
    return result != ConstId::None ? result : Value();
}

bool Simplifier::isDynamicallyUniform(Value value, uint32_t depth) const {
    if (value.isGlobal())
        return module_.globals[value.index()].storage != spv::StorageClassInput && isReadOnly(value) &&
               module_.globals[value.index()].storage != spv::StorageClassShaderRecordBufferKHR;
    if (!value.isInst()) return !value.isLocal();
    const ir::Inst& inst = module_[value];
    const bool isFunctionOfOperands =
        inst.op == spv::OpLoad ||
        (ir::getOpcodeInfo(inst.op).effects.kind <= ir::EffectClass::NonSpeculatable && inst.op != ir::kNonUniform);
    return depth != 0 && isFunctionOfOperands && std::ranges::all_of(inst.operands(), [&](Value operand) {
               return isDynamicallyUniform(operand, depth - 1);
           });
}

bool Simplifier::isAvailable(Value value) const {
    if (!value.isInst()) return true;
    const Value origin = value.index() < tables_.regions.size() ? tables_.regions[value.index()] : value;
    return origin != value && isRegionOpen(origin);
}

// A non-dominating equal instruction is replaced in the table, which keeps probe sequences short across many branches.
Value Simplifier::numberValue(Opcode op, Type type, Values operands, InstFlags flags) {
    const uint32_t hash = ir::hashInstruction(op, type, operands) + flags.getBits();
    const uint32_t entry = tables_.index.find(hash, [&](uint32_t index) {
        const Value existing = tables_.numbered[index];
        return existing.index() < size() && module_[existing].flags == flags &&
               ir::matchesInstruction(module_[existing], op, type, operands);
    });
    if (entry != IndexSet::kNotFound && isAvailable(tables_.numbered[entry])) return tables_.numbered[entry];

    const Value value = addInstruction(op, type, operands, flags);
    std::vector<Value>& regions = tables_.regions;
    while (regions.size() < value.index()) regions.push_back(Value::inst(static_cast<uint32_t>(regions.size())));
    regions.push_back(getRegion());
    if (entry != IndexSet::kNotFound) return tables_.numbered[entry] = value;
    tables_.index.insert(hash, static_cast<uint32_t>(tables_.numbered.size()));
    return tables_.numbered.emplace_back(value);
}

void Simplifier::rollBack(const Checkpoint& mark) {
    IrBuilder::rollBack(mark);
    tables_.regions.resize(std::min<size_t>(tables_.regions.size(), mark.insts));
}

Value Simplifier::buildAccessChain(Value base, Values indices) {
    if (indices.empty()) return base;
    const PointerInfo target = module_.getPointerInfo(base);
    const Values head = module_.getOpcode(base) == spv::OpAccessChain ? module_[base].operands() : Values(&base, 1);
    const std::span<Value> operands = arena_.allocateArray<Value>(head.size() + indices.size());
    auto next = std::copy(head.begin(), head.end(), operands.begin());
    Type type = target.pointee;
    for (const Value index : indices) {
        const bool isSmall = index.isConstant() && getConstantIndex(index) <= INT32_MAX;
        *next++ = isSmall ? getIntConstant(getConstantIndex(index)) : normalizeIndex(stripSignCast(index));
        type = types_.getElementType(type, type.isStruct() ? getConstantIndex(index) : 0);
    }
    return numberValue(spv::OpAccessChain, types_.getPointer(type, target.storage), operands, {});
}

bool Simplifier::isReadOnly(Value pointer) const {
    const Value root = module_.getRoot(pointer);
    if (!root.isGlobal()) return false;
    const ir::Global& global = module_.globals[root.index()];
    switch (global.storage) {
    case spv::StorageClassUniformConstant:
    case spv::StorageClassUniform:
    case spv::StorageClassPushConstant:
    case spv::StorageClassShaderRecordBufferKHR: return true;
    case spv::StorageClassInput:
        return !global.source->qualifiers.flags.has(Qualifier::Volatile) &&
               !ir::isVolatile(global.source->qualifiers.builtIn, module_.stages);
    default: return global.source == nullptr;
    }
}

Value Simplifier::loadReadOnly(Value pointer, InstFlags flags) {
    if (module_.getOpcode(pointer) == spv::OpAccessChain && module_[pointer][0].isGlobal()) {
        const Values steps = module_[pointer].operands();
        const ir::Global global = module_.globals[steps[0].index()];
        const bool hasConstantIndices =
            std::all_of(steps.begin() + 1, steps.end(), [](Value step) { return step.isConstant(); });
        // One load of an input vector serves all its components.
        if (hasConstantIndices && (global.source == nullptr || global.type.isVector())) {
            Value part = loadReadOnly(steps[0], flags);
            for (const Value step : steps.subspan(1)) part = buildExtract(part, getConstantIndex(step), flags);
            return part;
        }
    }
    if (pointer.isGlobal() && module_.globals[pointer.index()].source == nullptr) {
        return module_.globals[pointer.index()].initializer;
    }
    return numberValue(spv::OpLoad, module_.getPointerInfo(pointer).pointee, {pointer}, flags);
}

Value Simplifier::findOrigin(Value value) {
    if (value.isConstant()) return module_.getConstantTable(value.constant());
    if (!value.isInst()) return {};
    const ir::Inst inst = module_[value];
    if (inst.op == spv::OpLoad) return isReadOnly(inst[0]) ? inst[0] : Value();
    if (inst.op != ir::kRelayout && !ir::isAnnotation(inst.op) && inst.op != spv::OpCompositeExtract) return {};
    const Value origin = findOrigin(inst[0]);
    if (!origin || inst.op == ir::kRelayout) return origin;
    if (inst.op == spv::OpCompositeExtract) return buildAccessChain(origin, {getIntConstant(inst[1].index())});
    return inst.op == ir::kNonUniform ? buildOperation(inst.op, kVoid, {origin})
                                      : buildOperation(inst.op, kVoid, {origin, inst[1]});
}

}  // namespace shadercook::optimize
