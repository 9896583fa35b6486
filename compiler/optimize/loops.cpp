// Rewrites loops: header phis and unrolling.
#include "optimize/ssa_rewriter.h"

namespace shadercook::optimize {

using ir::Value;

namespace {

constexpr uint32_t kMaxUnrollIterations = 1024;
// In instructions. A larger loop keeps its hint for the driver.
constexpr uint32_t kMaxUnrolledSize = 256;
constexpr uint32_t kMaxUnrolledBranchingSize = 64;  // Iterations that branch share few values.
constexpr uint32_t kMaxLegalizedLoopSize = 1U << 14;
constexpr uint64_t kMaxUnrollingWork = 1U << 21;  // In the whole module

bool isBranching(const ir::Inst& inst) { return ir::opensConstruct(inst.op); }

}  // namespace

uint32_t SsaRewriter::visitLoop(uint32_t index) {
    const Inst& inst = input_.insts[index];
    if (!analysis_.getConstructInfo(index).repeats) {
        tables_.targets[index] = {openBlock()};
        rewriteRegion(skipMarker(index, index));
        closeFrame(inst.getEndMarker());
        return skipPhis(inst.getEndMarker());
    }
    if (shouldUnroll(index) && tryUnroll(index)) return inst.getEndMarker() + 1;
    setLoc(inst.loc);
    const uint32_t frame = openFrame(ir::kLoop, inst.getHint(), {});
    const Value opener = frames_[frame].construct.opener;
    tables_.targets[index] = {frame, frame};
    memory_.invalidateAll();
    const uint32_t body = skipPhis(index);
    for (uint32_t phi = index + 1; phi < body; ++phi) {
        const Inst& source = input_.insts[phi];
        tables_.values[phi] =
            addInstruction(spv::OpPhi, source.type, {mapValue(source[0]), opener, Value(), Value()}, source.flags);
    }
    const List<SlotValue> slotPhis = addLoopPhis(index, opener);
    frames_[frame].next.start = slots_.beginRegion();
    rewriteRegion(body);

    startArm(ir::kContinuing);
    const bool repeats = !frames_[frame].next.edges.empty();
    if (repeats) {
        enterJoin(frames_[frame].next, inst.getNextMarker());
        rewriteRegion(skipPhis(inst.getNextMarker()));
    }
    // A call that was inlined here never returns, but the region must still end in the back edge.
    madeProgress_ |= !repeats;
    const bool hasBackEdge = repeats && isReachable_;
    if (!isReachable_) {
        uint32_t last = size() - 1;
        while (module_.insts[last].op == spv::OpNop) --last;
        eraseInstruction(Value::inst(last));
    }
    const Inst& repeat = input_.insts[inst.getEndMarker() - 1];
    const Value condition = hasBackEdge && repeat.count > 1 ? mapValue(repeat[1]) : Value();
    const bool mayExit = condition && (!condition.isConstant() || constants_.isZero(condition.constant()));
    emitTerminator(ir::kRepeat, mayExit ? Values{opener, condition} : Values{opener});
    const Value back = Value::inst(size() - 1);
    if (mayExit) slots_.addEdge(arena_, frames_[frame].end, back, inst.getEndMarker() - 1);

    for (uint32_t phi = index + 1; phi < body; ++phi) {
        finishLoopPhi(tables_.values[phi], hasBackEdge ? mapValue(input_.insts[phi][2]) : tables_.values[phi], back);
    }
    for (const SlotValue& phi : slotPhis) finishLoopPhi(phi.value, hasBackEdge ? slots_[phi.slot] : phi.value, back);
    closeFrame(inst.getEndMarker());
    return skipPhis(inst.getEndMarker());
}

// Adds a header phi for each slot that the loop may write.
List<SlotValue> SsaRewriter::addLoopPhis(uint32_t index, Value opener) {
    List<SlotValue> phis;
    for (const Write& write : analysis_.getLoopWrites(index)) {
        const uint32_t declaration = analysis_.getVariableInfo(write.variable).declaration;
        const Value pointer = mapValueOrReference(write.variable);
        if ((declaration != kUnset && declaration > index) || !isReference(pointer)) continue;
        SlotReference written = tables_.references[pointer.index()];
        const bool isWhole = written.stepCount == 0 && layout_.isSplit(written);
        if (isWhole && write.member < types_.getElementCount(written.type))
            written = layout_.getPart(written, write.member);
        const uint32_t end = written.slot + layout_.countSlots(written.type, written.isIndexed);
        for (uint32_t slot = written.slot; slot < end; ++slot) {
            const bool hasPhi = slots_[slot].isInst() && slots_[slot].index() > opener.index();
            if (hasPhi || slots_.getType(slot).isVoid()) continue;
            slots_.set(slot, addInstruction(spv::OpPhi, slots_.getType(slot), {slots_[slot], opener, Value(), Value()},
                                            slots_.getFlags(slot)));
            phis.push(arena_, {slot, slots_[slot]});
            debug_.deferReport(slot);
        }
    }
    return phis;
}

void SsaRewriter::finishLoopPhi(Value phi, Value back, Value edge) {
    Inst& inst = module_.insts[phi.index()];
    if (back == phi || back == inst[0] || back.isUndefined()) {
        inst.op = spv::OpCopyObject;  // Dead code elimination propagates the copy.
        inst.count = 1;
        madeProgress_ = true;
        return;
    }
    inst[2] = back;
    inst[3] = edge;
}

bool SsaRewriter::shouldUnroll(uint32_t index) const {
    if (!isFirstPass_) return false;
    const Inst& loop = input_.insts[index];
    const Inst& repeat = input_.insts[loop.getEndMarker() - 1];
    if (repeat.count > 1 && repeat[1].isConstant()) return true;  // do { } while (false)
    // Unrolling a loop with early exits only adds code, unless legalization needs it.
    const ConstructInfo& info = analysis_.getConstructInfo(index);
    const bool exitsEarly = info.hasEarlyBreak || info.hasEarlyContinue || info.containsReturn;
    return loop.getHint() == ControlHint::Unroll && visitedCount_ < kMaxUnrollingWork &&
           (!exitsEarly || module_.needsLegalization);
}

// Emits iterations until the condition is false. Rolls back if the condition is ever not constant.
bool SsaRewriter::tryUnroll(uint32_t index) {
    const Checkpoint start = getCheckpoint();
    const uint32_t block = openBlock();
    if (unrollIterations(index, block)) {
        closeFrame(kUnset);
        return true;
    }
    slots_.rollBack(frames_[block].end.start);
    slots_.setFloor(frames_[block].outerFloor);
    frames_.pop_back();
    for (Frame& frame : frames_) {
        for (List<Edge>* edges : {&frame.end.edges, &frame.next.edges}) {
            while (!edges->empty() && edges->back().jump.index() >= start.insts) edges->pop();
        }
    }
    while (!resourceCopies_.empty() && resourceCopies_.back().first.index() >= start.locals) resourceCopies_.pop();
    rollBack(start);
    memory_.invalidateAll();
    isReachable_ = true;
    return false;
}

bool SsaRewriter::unrollIterations(uint32_t index, uint32_t block) {
    const Inst& loop = input_.insts[index];
    const Inst& repeat = input_.insts[loop.getEndMarker() - 1];
    const uint32_t start = size();
    uint32_t maxSize = module_.needsLegalization ? kMaxLegalizedLoopSize : kMaxUnrolledSize;
    const uint32_t slotCount = slots_.size();
    for (uint32_t iteration = 0; iteration < kMaxUnrollIterations && (iteration == 0 || size() - start < maxSize);
         ++iteration) {
        const bool needsBlock = analysis_.getConstructInfo(index).hasEarlyContinue;
        tables_.targets[index] = {block, needsBlock ? openBlock() : JumpTargets::kNoFrame, true};
        rewriteRegion(index + 1);
        if (needsBlock) closeFrame(kUnset);
        if (!tables_.targets[index].isUnrolling) return false;
        if (iteration == 0 && !module_.needsLegalization &&
            std::any_of(module_.insts.begin() + start, module_.insts.end(), isBranching)) {
            maxSize = kMaxUnrolledBranchingSize;
        }
        slots_.release(slotCount);
        rewriteRegion(loop.getNextMarker() + 1);
        if (isReachable_ && repeat.count > 1) {
            const Value condition = mapValue(repeat[1]);
            if (!condition.isConstant()) return false;
            if (constants_.isZero(condition.constant())) emitJump(ir::kBreak, block);
        }
        if (!isReachable_) return true;
    }
    return false;
}

}  // namespace shadercook::optimize
