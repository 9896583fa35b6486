#include "ir/ir_builder.h"

#include <algorithm>

#include "base/limits.h"

namespace shadercook::ir {
namespace {

constexpr uint32_t kSpirvNestingLimit = 1023;

}  // namespace

void IrBuilder::beginFunction(const shadercook::Function* source, Type result) {
    module_.functions.push_back({source, result, size(), 0, static_cast<uint32_t>(module_.locals.size()), 0, scope_});
}

void IrBuilder::endFunction() {
    module_.functions.back().endInst = size();
    module_.functions.back().endLocal = static_cast<uint32_t>(module_.locals.size());
}

Value IrBuilder::addLocal(const Variable* source, Type type) {
    module_.locals.push_back({source, type});
    return {ValueKind::Local, static_cast<uint32_t>(module_.locals.size() - 1)};
}

OpenConstruct IrBuilder::openConstruct(Opcode op, ControlHint hint, Values operands, InstFlags flags) {
    if (++depth_ > kSpirvNestingLimit) throw LimitExceeded{"levels of control flow", kSpirvNestingLimit, loc_};
    const std::span<Value> all = arena_.allocateArray<Value>(Inst::kSelector + operands.size());
    all[Inst::kHint] = Value::literal(static_cast<uint32_t>(hint));
    for (size_t i = 0; i < operands.size(); ++i) all[Inst::kSelector + i] = operands[i];
    const OpenConstruct construct{adoptInstruction(op, kVoid, all, flags), region_};
    region_ = construct.opener;
    return construct;
}

void IrBuilder::addMarker(Opcode op) {
    const Value marker = addInstruction(op, kVoid, {Value()});
    module_[region_][Inst::kNextMarker] = marker;
    region_ = marker;
}

void IrBuilder::closeConstruct(OpenConstruct construct) {
    const Value end = addInstruction(kEnd, kVoid, {construct.opener});
    module_[region_][Inst::kNextMarker] = end;
    module_[construct.opener][Inst::kEndMarker] = end;
    region_ = construct.outerRegion;
    --depth_;
}

Value IrBuilder::getIntConstant(uint32_t number) {
    if (number >= smallIntegers_.size()) return constants_.getSplat(kInt, number);
    Value& cached = smallIntegers_[number];
    if (!cached) cached = constants_.getSplat(kInt, number);
    return cached;
}

Value IrBuilder::normalizeIndex(Value index) {
    if (!index.isConstant() || constants_.getInteger(index.constant()) >= 0) return index;
    return constants_.convert(index.constant(),
                              getIntegerScalar(getBitWidth(module_.getType(index).getScalar()), false));
}

void IrBuilder::rollBack(const Checkpoint& mark) {
    module_.insts.resize(mark.insts);
    module_.locals.resize(mark.locals);
    depth_ = mark.depth;
    region_ = mark.region;
}

}  // namespace shadercook::ir
