// Converts structured constructs to the fewest basic blocks that SPIR-V allows: an arm that only jumps has no block, a
// loop header holds the condition, and the last block of the body is the continue target.
#include <algorithm>

#include "spirv/code_writer.h"

namespace shadercook::spirv {
namespace {

uint32_t getControlMask(ControlHint hint, ControlHint first, ControlHint second) {
    return hint == first ? 1 : hint == second ? 2 : 0;
}

uint32_t getSelectionControl(const ir::Inst& opener) {
    return getControlMask(opener.getHint(), ControlHint::Flatten, ControlHint::DontFlatten);
}

}  // namespace

void CodeWriter::startBlock(Id label, bool isPlain) {
    code_.add(spv::OpLabel, {label});
    block_ = label;
    isPlainBlock_ = isPlain;
    lines_.startBlock();
    debugInfo_.startBlock();
}

Id CodeWriter::getLabel(uint32_t marker) {
    if (ids_[marker] == 0) ids_[marker] = declarations_.allocateId();
    return ids_[marker];
}

// Also records the edge's source block.
Id CodeWriter::getBranchTarget(uint32_t jump) {
    const Inst& inst = insts_[jump];
    const Inst& opener = insts_[inst.getConstruct()];
    ids_[jump] = block_;
    if (inst.op == ir::kBreak) return getLabel(opener.getEndMarker());
    if (inst.op == ir::kFallthrough) return getLabel(jump + 1);
    const auto isOfLoop = [&](const Frame& frame) { return frame.opener == inst.getConstruct(); };
    std::find_if(frames_.rbegin(), frames_.rend(), isOfLoop)->isContinued = true;
    return getLabel(opener.getNextMarker());
}

void CodeWriter::writeLoopMerge() {
    if (pendingLoop_ == kUnset) return;
    Frame& frame = frames_[std::exchange(pendingLoop_, kUnset)];
    const Inst& loop = insts_[frame.opener];
    frame.loopMergeOffset = code_.size();
    code_.add(spv::OpLoopMerge, {getLabel(loop.getEndMarker()), getLabel(loop.getNextMarker()),
                                 getControlMask(loop.getHint(), ControlHint::Unroll, ControlHint::DontUnroll)});
}

// Ends a pending loop header, before a terminator that cannot follow OpLoopMerge.
void CodeWriter::endLoopHeader() {
    if (pendingLoop_ == kUnset) return;
    writeLoopMerge();
    const Id body = declarations_.allocateId();
    code_.add(spv::OpBranch, {body});
    startBlock(body, true);
}

void CodeWriter::writeControl(uint32_t index) {
    const Inst& inst = insts_[index];
    switch (inst.op) {
    case ir::kIf: return writeIf(index);
    case ir::kLoop: return writeLoop(index);
    case ir::kSwitch: return writeSwitch(index);
    case ir::kRepeat: return writeRepeat(index);
    case ir::kElse:
    case ir::kCase:
    case ir::kContinuing:
        if (block_ == 0 && ids_[index] != 0) startBlock(ids_[index], inst.op == ir::kElse && frames_.back().isFlat);
        return;
    case ir::kEnd:
        if (!frames_.back().isFlat && !frames_.back().mergesAtElse) startBlock(getLabel(index), false);
        return frames_.pop_back();
    default: return writeJump(index);
    }
}

// In a continuing region each block must reach the back edge, even an unreachable merge block.
bool CodeWriter::isInContinuing(uint32_t index) const {
    return std::ranges::any_of(
        frames_, [&](const Frame& frame) { return frame.header != 0 && insts_[frame.opener].getNextMarker() < index; });
}

void CodeWriter::writeIf(uint32_t index) {
    const Inst& inst = insts_[index];
    const std::array<uint32_t, 2> arms{index + 1, inst.getNextMarker() + 1};
    const auto onlyExits = [&](uint32_t arm) {
        return ir::isJump(insts_[arm].op) && insts_[arm].getConstruct() != index;
    };
    const bool isFlat = (onlyExits(arms[0]) || onlyExits(arms[1])) && !startsWithPhi(inst.getEndMarker());
    if (!isFlat) endLoopHeader();
    setLocation(inst);

    std::array<Id, 2> targets{};
    size_t direct = onlyExits(arms[0]) ? 0 : 1;
    if (!isFlat) direct = ir::isJump(insts_[arms[1]].op) ? 1 : 0;
    if (ir::isJump(insts_[arms[direct]].op) && (isFlat || !onlyExits(arms[direct]))) {
        targets[direct] = getBranchTarget(arms[direct]);
    }
    const bool hasThenBlock = targets[0] == 0;
    if (hasThenBlock) targets[0] = declarations_.allocateId();
    if (targets[1] == 0) targets[1] = getLabel(inst.getNextMarker());

    const Id condition = getId(inst[Inst::kSelector]);
    writeLoopMerge();
    const bool mergesAtElse =
        !isFlat && insts_[inst.getEndMarker() + 1].op == spv::OpUnreachable && isInContinuing(index);
    if (!isFlat)
        code_.add(spv::OpSelectionMerge,
                  {mergesAtElse ? targets[1] : getLabel(inst.getEndMarker()), getSelectionControl(inst)});
    code_.add(spv::OpBranchConditional, {condition, targets[0], targets[1]});
    block_ = 0;
    frames_.push_back({.opener = index, .isFlat = isFlat, .mergesAtElse = mergesAtElse});
    if (hasThenBlock) startBlock(targets[0], isFlat);
}

void CodeWriter::writeJump(uint32_t index) {
    if (ids_[index] != 0) return;  // Its If or Switch already branches to the target.
    const Inst& inst = insts_[index];
    Frame& innermost = frames_.back();
    const bool endsInnermost = inst.getConstruct() == innermost.opener;
    if (endsInnermost && innermost.isFlat) return;
    if (endsInnermost && inst.op == ir::kContinue && !innermost.isContinued && !startsWithPhi(index + 1)) {
        endLoopHeader();
        if (isPlainBlock_) {
            code_[innermost.loopMergeOffset + 2] = block_;
            return;
        }
    }
    setLocation(inst);
    writeLoopMerge();
    code_.add(spv::OpBranch, {getBranchTarget(index)});
    block_ = 0;
}

void CodeWriter::writeLoop(uint32_t index) {
    setLocation(insts_[index]);
    writeLoopMerge();
    const Id header = declarations_.allocateId();
    ids_[index] = block_;
    code_.add(spv::OpBranch, {header});
    startBlock(header, false);
    pendingLoop_ = static_cast<uint32_t>(frames_.size());
    frames_.push_back({.opener = index, .header = header, .firstPhi = code_.size()});
}

void CodeWriter::writeRepeat(uint32_t index) {
    const Inst& inst = insts_[index];
    const Frame& frame = frames_.back();
    if (inst.count == 1) {
        code_.add(spv::OpBranch, {frame.header});
    } else {
        code_.add(spv::OpBranchConditional, {getId(inst[1]), frame.header, getLabel(index + 1)});
    }
    ids_[index] = block_;
    constexpr uint32_t kPhiWords = 7;
    for (uint32_t phi = frame.opener + 1, position = frame.firstPhi; insts_[phi].op == spv::OpPhi;
         ++phi, position += kPhiWords) {
        code_[position + 5] = getId(insts_[phi][2]);
        code_[position + 6] = block_;
    }
    block_ = 0;
}

void CodeWriter::writeSwitch(uint32_t index) {
    endLoopHeader();
    const Inst& inst = insts_[index];
    setLocation(inst);
    // The first empty case branches straight to the merge block. A phi could not distinguish a second such edge.
    bool hasDirectEdge = false;
    operands_.clear();
    ids_[index] = block_;
    for (uint32_t marker = inst.getNextMarker(); marker != inst.getEndMarker();
         marker = insts_[marker].getNextMarker()) {
        const bool isEmpty = insts_[marker + 1].op == ir::kBreak && insts_[marker - 1].op != ir::kFallthrough;
        const bool isDirect = isEmpty && (!hasDirectEdge || !startsWithPhi(inst.getEndMarker()));
        hasDirectEdge |= isDirect;
        operands_.push_back(isDirect ? getBranchTarget(marker + 1) : getLabel(marker));
    }
    const size_t caseCount = operands_.size();
    const Type type = module_->getType(inst[Inst::kSelector]);
    for (uint32_t position = Inst::kCases; position < inst.count; position += 2) {
        const auto label = static_cast<uint64_t>(module_->context->constants.getInteger(inst[position].constant()));
        operands_.push_back(static_cast<uint32_t>(label));
        if (getBitWidth(type.getScalar()) == 64) operands_.push_back(static_cast<uint32_t>(label >> 32));
        operands_.push_back(Id{operands_[inst[position + 1].index()]});
    }
    declarations_.getRequirements().addForArithmetic(type);
    code_.add(spv::OpSelectionMerge, {getLabel(inst.getEndMarker()), getSelectionControl(inst)});
    code_.add(spv::OpSwitch, {getId(inst[Inst::kSelector]), operands_[inst[Inst::kDefaultCase].index()]},
              std::span(operands_).subspan(caseCount));
    block_ = 0;
    frames_.push_back({.opener = index});
}

void CodeWriter::writePhi(uint32_t index) {
    const Inst& inst = insts_[index];
    const Id type = declarations_.getTypeId(inst.type);
    declarations_.getRequirements().addForArithmetic(inst.type);
    uint32_t* next = code_.beginInstruction(spv::OpPhi, 2 + inst.count);
    *next++ = type;
    *next++ = ids_[index] = declarations_.allocateId();
    for (const Value operand : inst.operands()) *next++ = getId(operand);  // writeRepeat() patches the back edge.
    decorateResult(inst, ir::getOpcodeInfo(inst.op), ids_[index]);
}

}  // namespace shadercook::spirv
