// Rewrites control-flow joins: inserts phis, or if-converts a small If to selects.
#include <algorithm>

#include "optimize/ssa_rewriter.h"

namespace shadercook::optimize {

using ir::Value;

namespace {

// The maximum count of speculated instructions and selects.
constexpr uint32_t kFlatteningBudget = 12;
constexpr uint32_t kHintedFlatteningBudget = 100;
constexpr uint32_t kMaxUniformityDepth = 6;

}  // namespace

// The input's phis come first, then the changed slots.
std::span<SsaRewriter::Merge> SsaRewriter::gatherMerges(const Join& join, uint32_t sourceMarker,
                                                        std::span<SlotMerge> slotMerges) {
    const uint32_t phiCount = sourceMarker == kUnset ? 0 : skipPhis(sourceMarker) - sourceMarker - 1;
    const std::span<Merge> merges = arena_.allocateArray<Merge>(phiCount + slotMerges.size());
    for (uint32_t i = 0; i < phiCount; ++i) {
        const Inst& source = input_.insts[sourceMarker + 1 + i];
        merges[i] = {source.type, arena_.allocateArray<Value>(join.edges.size()), source.flags};
        uint32_t index = 0;
        for (size_t edge = 0; edge < join.edges.size(); ++edge) {
            while (source[index + 1].index() != join.edges[edge].source) index += 2;
            merges[i].incoming[edge] = mapValue(source[index]);
        }
    }
    for (size_t i = 0; i < slotMerges.size(); ++i) {
        merges[phiCount + i] = {slots_.getType(slotMerges[i].slot), slotMerges[i].incoming,
                                slots_.getFlags(slotMerges[i].slot)};
    }
    return merges;
}

void SsaRewriter::enterJoin(const Join& join, uint32_t sourceMarker, Value opener) {
    const std::span<SlotMerge> slotMerges = slots_.collectMerges(arena_, join);
    const std::span<Merge> merges = gatherMerges(join, sourceMarker, slotMerges);
    for (Merge& merge : merges) merge.result = findCommonValue(merge.incoming);

    if (module_.getOpcode(opener) == ir::kIf && join.edges.size() == 2 && shouldIfConvert(opener, merges)) {
        const Inst branch = module_[opener];
        for (const Value marker : {opener, branch[Inst::kNextMarker], branch[Inst::kEndMarker]})
            eraseInstruction(marker);
        for (const Edge& edge : join.edges) eraseInstruction(edge.jump);
        for (uint32_t index = opener.index(); debug_.isEnabled() && index < size(); ++index) {
            if (module_.insts[index].op == ir::kDebugValue) eraseInstruction(Value::inst(index));
        }
        for (Merge& merge : merges) {
            if (!merge.result) merge.result = emitSelect(branch[Inst::kSelector], merge);
        }
    } else {
        HandleJoin handles{join, opener};
        for (Merge& merge : merges) {
            if (merge.result) continue;
            if (module_.needsLegalization && types_.containsHandles(merge.type)) {
                mergeHandles(handles, merge);
            } else {
                merge.result = emitPhi(join, merge);
            }
        }
        handles.hasPhis = true;
        for (Merge& merge : merges) {
            if (!merge.result) merge.result = mergeHandles(handles, merge);
        }
    }
    const size_t phiCount = merges.size() - slotMerges.size();
    for (size_t i = 0; i < phiCount; ++i) tables_.values[sourceMarker + 1 + i] = merges[i].result;
    for (size_t i = 0; i < slotMerges.size(); ++i) {
        slots_.set(slotMerges[i].slot, merges[phiCount + i].result);
        debug_.deferReport(slotMerges[i].slot);
    }
    if (debug_.isEnabled()) debug_.flushReports();
}

// Returns none if a phi is needed.
Value SsaRewriter::findCommonValue(Values incoming) const {
    Value common = incoming[0];
    bool isOnEveryEdge = true;
    for (const Value value : incoming) {
        if (value == common) continue;
        if (!value.isUndefined() && !common.isUndefined()) return {};
        if (common.isUndefined()) common = value;
        isOnEveryEdge = false;
    }
    return isOnEveryEdge || isAvailable(common) ? common : Value();
}

Value SsaRewriter::emitPhi(const Join& join, const Merge& merge) {
    const std::span<Value> operands = arena_.allocateArray<Value>(2 * join.edges.size());
    for (size_t edge = 0; edge < join.edges.size(); ++edge) {
        operands[2 * edge] = merge.incoming[edge];
        operands[2 * edge + 1] = join.edges[edge].jump;
    }
    return adoptInstruction(spv::OpPhi, merge.type, operands, merge.flags);
}

// The merge of one operand of the incoming instructions. Its type is void if their types differ.
SsaRewriter::Merge SsaRewriter::getOperandMerge(const Merge& merge, uint32_t operand) {
    Merge part{kVoid, arena_.copy(merge.incoming), {}};
    for (Value& each : part.incoming) {
        if (each.isUndefined()) continue;
        each = module_[each][operand];
        if (!each.isConstant() || part.type.isVoid()) part.type = module_.getType(each);
    }
    for (Value& each : part.incoming) {
        if (each.isUndefined()) each = Value::undefined(part.type);
        if (each.isConstant() && part.type.hasIntegerComponents())
            each = constants_.convert(each.constant(), part.type);
        if (module_.getType(each) != part.type && !part.type.isPointer()) return {kVoid, {}, {}};
    }
    return part;
}

// Whether all invocations leave the construct that has just ended by the same edge.
bool SsaRewriter::isUniformBranch(Value opener) const {
    if (!ir::opensConstruct(module_.getOpcode(opener))) return false;
    for (uint32_t index = opener.index(); index < module_[opener].getEndMarker(); ++index) {
        const Inst& inst = module_.insts[index];
        if (!ir::opensConstruct(inst.op)) continue;
        if (inst.op == ir::kLoop || !isDynamicallyUniform(inst[Inst::kSelector], kMaxUniformityDepth)) return false;
    }
    return true;
}

// Moves kNonUniform and kQualified from the incoming handles to the merged one.
Value SsaRewriter::mergeAnnotatedHandles(HandleJoin& join, const Merge& merge) {
    const Merge stripped{merge.type, arena_.copy(merge.incoming), merge.flags};
    bool isNonUniform = false;
    uint32_t qualifierBits = 0;
    for (Value& handle : stripped.incoming) {
        for (; ir::isAnnotation(module_.getOpcode(handle)); handle = module_[handle][0]) {
            isNonUniform |= module_[handle].op == ir::kNonUniform;
            if (module_[handle].op == ir::kQualified) qualifierBits |= module_[handle][1].index();
        }
    }
    Value result = mergeHandles(join, stripped);
    if (!join.hasPhis) return {};
    if (qualifierBits != 0)
        result = buildOperation(ir::kQualified, merge.type, {result, Value::literal(qualifierBits)});
    return isNonUniform ? buildOperation(ir::kNonUniform, merge.type, {result}) : result;
}

// SPIR-V has no phi of handles, so this sinks the instructions that produce them below a phi of their indices. Phis
// must start their block, so it runs twice: first to add the phis, and then to add their users.
Value SsaRewriter::mergeHandles(HandleJoin& join, const Merge& merge) {
    if (const Value common = findCommonValue(merge.incoming)) return common;
    const bool isHandle = types_.containsHandles(merge.type);
    const auto isAnnotated = [&](Value each) { return ir::isAnnotation(module_.getOpcode(each)); };
    if (isHandle && std::ranges::any_of(merge.incoming, isAnnotated)) return mergeAnnotatedHandles(join, merge);

    const Value first = *std::ranges::find_if_not(merge.incoming, &Value::isUndefined);
    const Inst model = first.isInst() ? module_[first] : Inst{};
    const auto isCompatible = [&](Value each) {
        return each.isUndefined() || (module_.getOpcode(each) == model.op && module_[each].count == model.count &&
                                      module_[each].type == model.type);
    };
    const bool isSinkable = (model.op == spv::OpLoad && isReadOnly(model[0])) || model.op == spv::OpAccessChain ||
                            model.op == spv::OpSampledImage || model.op == spv::OpCompositeConstruct;
    bool canMerge = isSinkable && isHandle && std::ranges::all_of(merge.incoming, isCompatible);
    const std::span<Merge> parts = arena_.allocateArray<Merge>(canMerge ? model.count : 0);
    for (uint32_t i = 0; i < parts.size(); ++i) {
        parts[i] = getOperandMerge(merge, i);
        canMerge &= !parts[i].type.isVoid();
    }
    if (!canMerge) {
        if (join.hasPhis) return join.phis[join.nextPhi++];
        join.phis.push(arena_, emitPhi(join.edges, merge));
        return {};
    }
    const std::span<Value> operands = arena_.allocateArray<Value>(model.count);
    for (uint32_t i = 0; i < model.count; ++i) {
        operands[i] = mergeHandles(join, parts[i]);
        // Each arm may have had a uniform descriptor index, and the merged index still differ between invocations.
        const bool isMergedIndex = model.op == spv::OpAccessChain && i == 1 && !findCommonValue(parts[i].incoming);
        if (join.hasPhis && isMergedIndex && !isUniformBranch(join.opener)) {
            module_.hasNonUniform = true;
            operands[i] = buildOperation(ir::kNonUniform, parts[i].type, {operands[i]});
        }
    }
    return join.hasPhis ? numberValue(model.op, model.type, operands, model.flags) : Value();
}

bool SsaRewriter::maySpeculate(const Inst& inst) const {
    if (inst.op != spv::OpLoad) return ir::getOpcodeInfo(inst.op).effects.kind == ir::EffectClass::Pure;
    if (!inst.type.isNumeric() || !isReadOnly(inst[0])) return false;
    // A descriptor may be unbound, or an index out of range, exactly where the condition is false.
    const Value root = module_.getRoot(inst[0]);
    const PointerInfo variable = module_.getPointerInfo(root);
    if (variable.storage == spv::StorageClassUniform || variable.storage == spv::StorageClassShaderRecordBufferKHR)
        return false;
    if (inst[0] == root) return true;
    const Inst& chain = module_[inst[0]];
    return chain.op == spv::OpAccessChain && chain[0] == root && variable.pointee.isStruct() &&
           !types_.getProperties(variable.pointee).has(TypeProperty::Specialized) &&
           std::ranges::all_of(chain.operands().subspan(1), &Value::isConstant);
}

bool SsaRewriter::shouldIfConvert(Value ifOpener, std::span<const Merge> merges) const {
    const Inst& opener = module_[ifOpener];
    const uint32_t budget = opener.getHint() == ControlHint::Flatten ? kHintedFlatteningBudget : kFlatteningBudget;
    if (opener.getHint() == ControlHint::DontFlatten || opener.getEndMarker() - ifOpener.index() > 8 * budget)
        return false;
    uint32_t cost = 0;
    for (const Merge& merge : merges) {
        if (merge.result) continue;
        const bool isSelectable = merge.type.isScalarOrVector() || (merge.type.isMatrix() && isSpirvAtLeast(4));
        if (!isSelectable) return false;
        ++cost;
    }
    for (uint32_t index = ifOpener.index() + 1; index < opener.getEndMarker() - 1; ++index) {
        const Inst& inst = module_.insts[index];
        if (inst.op == spv::OpNop || index == opener.getNextMarker() || index + 1 == opener.getNextMarker()) continue;
        if (inst.op == ir::kDebugValue && module_.context->options->optimize) continue;
        if (!maySpeculate(inst)) return false;
        if (inst.op != spv::OpAccessChain && inst.op != spv::OpCompositeExtract) ++cost;
    }
    return cost <= budget;
}

Value SsaRewriter::emitSelect(Value condition, const Merge& merge) {
    if (merge.type.isVector() && !isSpirvAtLeast(4)) {
        const std::array<Value, 4> lanes{condition, condition, condition, condition};
        condition =
            buildConstruct(merge.type.withScalar(Scalar::Bool), std::span(lanes).first(merge.type.getRowCount()));
    }
    return buildOperation(spv::OpSelect, merge.type, {condition, merge.incoming[0], merge.incoming[1]}, merge.flags);
}

}  // namespace shadercook::optimize
