// Rewrites If, Switch and jumps, and creates the blocks that an inlined return or an unrolled break exits.
//
// A block is a Switch with one case. It is erased if only its last instruction exits it.
#include <algorithm>

#include "optimize/ssa_rewriter.h"

namespace shadercook::optimize {

using ir::Value;

namespace {

constexpr size_t kMaxSinkingDepth = 48;

}  // namespace

uint32_t SsaRewriter::openFrame(Opcode op, ControlHint hint, Values operands, InstFlags flags) {
    memory_.pinStores();
    Frame frame{openConstruct(op, hint, operands, flags), slots_.getFloor()};
    frame.end.start = frame.next.start = slots_.beginRegion();
    frames_.push_back(frame);
    return static_cast<uint32_t>(frames_.size() - 1);
}

uint32_t SsaRewriter::openBlock() {
    const uint32_t frame = openFrame(ir::kSwitch, ControlHint::None, {getIntConstant(0), Value::literal(0)});
    addMarker(ir::kCase);
    frames_[frame].exitFlagSlot = slots_.add(kBool, constants_.getZero(kBool));
    debug_.nameSlots(nullptr, {frames_[frame].exitFlagSlot, kBool});
    return frame;
}

void SsaRewriter::emitJump(Opcode op, uint32_t frame, uint32_t source) {
    if (!isReachable_) return;
    auto inner = static_cast<uint32_t>(frames_.size() - 1);
    while (inner > frame && module_[frames_[inner].construct.opener].op == ir::kIf) --inner;
    if (op == ir::kBreak && inner != frame) {
        // SPIR-V breaks out of one loop or switch at a time.
        slots_.set(frames_[frame].exitFlagSlot, constants_.getSplat(kBool, 1));
        List<uint32_t>& pendingBreaks = frames_[inner].pendingMultiLevelBreaks;
        if (std::find(pendingBreaks.begin(), pendingBreaks.end(), frame) == pendingBreaks.end())
            pendingBreaks.push(arena_, frame);
        frame = inner;
    }
    Frame& target = frames_[frame];
    emitTerminator(op, {target.construct.opener});
    slots_.addEdge(arena_, op == ir::kBreak ? target.end : target.next, Value::inst(size() - 1), source);
}

// `sourceEnd` is the input's End, which has the phis; kUnset if there is none.
void SsaRewriter::closeFrame(uint32_t sourceEnd) {
    const Frame frame = frames_.back();
    frames_.pop_back();
    const Value opener = frame.construct.opener;
    const Value last = Value::inst(size() - 1);
    closeConstruct(frame.construct);
    rollBackSlots(frame.end.start);
    slots_.setFloor(frame.outerFloor);
    memory_.pinStores();
    isReachable_ = !frame.end.edges.empty();

    const bool exitsOnlyAtEnd = !isReachable_ || frame.end.edges[0].jump == last;
    if (frame.exitFlagSlot != kUnset && exitsOnlyAtEnd) {
        for (const Value marker : {opener, Value::inst(opener.index() + 1), Value::inst(size() - 1)})
            eraseInstruction(marker);
        if (isReachable_) eraseInstruction(last);
    } else if (!isReachable_) {
        emitTerminator(spv::OpUnreachable, {});
    }
    if (!isReachable_) return;
    enterJoin(frame.end, sourceEnd, opener);
    propagateMultiLevelBreaks(frame.pendingMultiLevelBreaks.span());
}

void SsaRewriter::propagateMultiLevelBreaks(std::span<const uint32_t> blocks) {
    for (const uint32_t block : blocks) {
        const Value isExiting = slots_[frames_[block].exitFlagSlot];
        slots_.set(frames_[block].exitFlagSlot, constants_.getZero(kBool));
        if (isExiting.isConstant()) {
            if (!constants_.isZero(isExiting.constant())) return emitJump(ir::kBreak, block);
            continue;
        }
        const uint32_t test = openFrame(ir::kIf, ControlHint::None, {isExiting});
        emitJump(ir::kBreak, block);
        startArm(ir::kElse);
        emitJump(ir::kBreak, test);
        closeFrame(kUnset);
    }
}

void SsaRewriter::startArm(Opcode marker) {
    addMarker(marker);
    rollBackSlots(frames_.back().next.start);
    isReachable_ = true;
}

void SsaRewriter::rollBackSlots(SlotCheckpoint mark) {
    if (debug_.isEnabled()) {
        for (const SlotValue& change : slots_.getChangesSince(mark)) debug_.deferReport(change.slot);
    }
    slots_.rollBack(mark);
}

uint32_t SsaRewriter::skipPhis(uint32_t marker) const {
    do ++marker;
    while (input_.insts[marker].op == spv::OpPhi);
    return marker;
}

// Skips a marker with the single predecessor `edge`, and maps its phis to that edge's values.
uint32_t SsaRewriter::skipMarker(uint32_t marker, uint32_t edge) {
    for (++marker; input_.insts[marker].op == spv::OpPhi; ++marker) {
        const Inst& phi = input_.insts[marker];
        uint32_t index = 0;
        while (phi[index + 1].index() != edge) index += 2;
        tables_.values[marker] = mapValue(phi[index]);
    }
    return marker;
}

uint32_t SsaRewriter::visitJump(uint32_t index) {
    const Inst& inst = input_.insts[index];
    const JumpTargets& targets = tables_.targets[inst.getConstruct()];
    if (inst.op == ir::kRepeat) return kUnset;
    if (inst.op == ir::kBreak) {
        if (targets.onBreak == JumpTargets::kNoFrame)
            return skipMarker(input_.insts[inst.getConstruct()].getEndMarker(), index);
        emitJump(ir::kBreak, targets.onBreak, index);
    } else if (targets.onContinue != JumpTargets::kNoFrame) {
        emitJump(frames_[targets.onContinue].exitFlagSlot != kUnset ? Opcode{ir::kBreak} : inst.op, targets.onContinue,
                 index);
    } else if (inst.op == ir::kFallthrough) {
        return skipMarker(index + 1, index);
    }
    return kUnset;
}

bool SsaRewriter::isOnlyReturn(uint32_t index) const {
    while (input_.insts[index].op == ir::kBreak)
        index = input_.insts[input_.insts[index].getConstruct()].getEndMarker() + 1;
    return input_.insts[index].op == spv::OpReturn;
}

bool SsaRewriter::needsReturnBlock(uint32_t index) const {
    return inlinedCall_ != nullptr && inlinedCall_->block == kUnset && analysis_.getConstructInfo(index).containsReturn;
}

// Wraps the rest of an inlined function in a block, if this construct contains a return.
bool SsaRewriter::tryWrapReturns(uint32_t index) {
    if (!needsReturnBlock(index)) return false;
    inlinedCall_->block = openBlock();
    rewriteRegion(index);
    inlinedCall_->block = kUnset;
    closeFrame(kUnset);
    return true;
}

uint32_t SsaRewriter::visitIf(uint32_t index) {
    const Inst& inst = input_.insts[index];
    Value condition = stripConstantAnnotation(mapValue(inst[Inst::kSelector]));
    std::array<uint32_t, 2> arms{index + 1, inst.getNextMarker() + 1};
    tables_.targets[index] = {};
    if (condition.isConstant()) {
        madeProgress_ = true;
        return arms[constants_.isZero(condition.constant()) ? 1 : 0];
    }
    if (inst.flags.has(ir::InstFlag::LoopTest) &&
        std::exchange(tables_.targets[input_.insts[arms[1]].getConstruct()].isUnrolling, false)) {
        emitTerminator(spv::OpUnreachable, {});  // The unrolling attempt will be rolled back.
        return kUnset;
    }

    // Where one arm returns, the rest of the function sinks into the other, and no block is needed.
    const auto reachesEnd = [&](uint32_t marker) {
        return input_.insts[marker - 1].op == ir::kBreak && input_.insts[marker - 1].getConstruct() == index;
    };
    const bool sinksRest = needsReturnBlock(index) && frames_.size() < kMaxSinkingDepth &&
                           (!reachesEnd(inst.getNextMarker()) || !reachesEnd(inst.getEndMarker()) ||
                            isOnlyReturn(inst.getEndMarker() + 1));
    if (!sinksRest && tryWrapReturns(index)) return kUnset;

    // Input phis list their edges in order, and later passes use values across arms that exit, so only then may arms
    // swap.
    if (module_.getOpcode(condition) == spv::OpLogicalNot && input_.insts[inst.getEndMarker() + 1].op != spv::OpPhi &&
        isFirstPass_) {
        condition = module_[condition][0];
        std::swap(arms[0], arms[1]);
    }
    const uint32_t frame = openFrame(ir::kIf, inst.getHint(), {condition});
    for (const uint32_t arm : arms) {
        if (arm == arms[1]) startArm(ir::kElse);
        if (!sinksRest) tables_.targets[index].onBreak = frame;
        rewriteRegion(arm);
        emitJump(ir::kBreak, frame);
    }
    closeFrame(sinksRest ? kUnset : inst.getEndMarker());
    return sinksRest ? kUnset : skipPhis(inst.getEndMarker());
}

uint32_t SsaRewriter::visitSwitch(uint32_t index) {
    const Inst& inst = input_.insts[index];
    const Value selector = stripConstantAnnotation(mapValue(inst[Inst::kSelector]));
    if (selector.isConstant() || inst.count == Inst::kCases) return visitConstantSwitch(index, selector);

    const uint32_t frame = openFrame(ir::kSwitch, inst.getHint(), mapOperands(inst, Inst::kSelector));
    tables_.targets[index] = {frame, frame};
    for (uint32_t marker = inst.getNextMarker(); marker != inst.getEndMarker();
         marker = input_.insts[marker].getNextMarker()) {
        startArm(ir::kCase);
        Join join{frames_[frame].next.start};
        slots_.addEdge(arena_, join, frames_[frame].construct.opener, index);
        for (const Edge& fallthrough : frames_[frame].next.edges) join.edges.push(arena_, fallthrough);
        frames_[frame].next.edges = {};
        enterJoin(join, marker);
        rewriteRegion(skipPhis(marker));
    }
    closeFrame(inst.getEndMarker());
    return skipPhis(inst.getEndMarker());
}

uint32_t SsaRewriter::visitConstantSwitch(uint32_t index, Value selector) {
    const Inst& inst = input_.insts[index];
    uint32_t taken = inst[Inst::kDefaultCase].index();
    for (uint32_t label = Inst::kCases; label < inst.count; label += 2) {
        if (inst[label] == selector) taken = inst[label + 1].index();
    }
    madeProgress_ |= inst.count != Inst::kCases;
    uint32_t marker = inst.getNextMarker();
    for (; taken != 0; --taken) marker = input_.insts[marker].getNextMarker();
    tables_.targets[index] = {openBlock()};
    rewriteRegion(skipMarker(marker, index));
    closeFrame(inst.getEndMarker());
    return skipPhis(inst.getEndMarker());
}

}  // namespace shadercook::optimize
