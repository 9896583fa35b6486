// The SSA rewriter: one fused forward pass that emits the module again. It inlines calls, splits aggregates, promotes
// variables to SSA values, folds constant branches, unrolls loops and simplifies each operation.
#pragma once

#include "optimize/debug_tracking.h"
#include "optimize/memory_forwarding.h"
#include "optimize/simplifier.h"
#include "optimize/slot_layout.h"
#include "optimize/slots.h"
#include "optimize/usage_analysis.h"

namespace shadercook::optimize {

// The output frames that the jumps of an input construct target.
struct JumpTargets {
    static constexpr uint32_t kNoFrame = kUnset;  // No output construct was opened.
    uint32_t onBreak = kNoFrame;
    uint32_t onContinue = kNoFrame;
    bool isUnrolling = false;  // Cleared if the loop condition is not constant
};

// A construct that is open in the output.
struct Frame {
    ir::OpenConstruct construct;
    SlotCheckpoint outerFloor;
    Join end;
    Join next;                               // A loop's continuing region, or the next case
    uint32_t exitFlagSlot = kUnset;          // Of a block: true while a break propagates through inner loops
    List<uint32_t> pendingMultiLevelBreaks;  // The outer blocks that a multi-level break inside this construct targets
};

// Storage that is reused between jobs.
struct SsaRewriterTables {
    ir::Code input;
    UsageAnalysis analysis;
    SimplifierTables simplifier;
    MemoryForwardingTables memory;
    DebugTrackingTables debug;
    SlotLayout layout;
    Slots slots;
    std::vector<ir::Value> values, locals, globals;  // Map input ids to output values.
    std::vector<uint32_t> functions;
    std::vector<JumpTargets> targets;
    std::vector<SlotReference> references;
    std::vector<Frame> frames;
    std::vector<ir::Value> operands;
};

class SsaRewriter : Simplifier {
public:
    // Only the first pass inlines and unrolls.
    SsaRewriter(ir::Module& module, SsaRewriterTables& tables, bool isFirstPass);
    // Returns whether another pass may find more to do.
    bool run();

private:
    using Inst = ir::Inst;

    // A function that is being inlined.
    struct InlinedCall {
        SlotReference result;
        ir::ScopeId call = ir::kNoScope;
        uint32_t block = kUnset;  // The frame that a return exits. kUnset if each return is in tail position.
    };

    // The incoming values of one slot or input phi at a join.
    struct Merge {
        Type type;
        std::span<Value> incoming;
        InstFlags flags;
        Value result{};
    };

    // The state of mergeHandles() at one join.
    struct HandleJoin {
        const Join& edges;
        Value opener;  // Of the construct that ends here, if any
        List<Value> phis{};
        size_t nextPhi = 0;
        bool hasPhis = false;  // They have all been added, and the instructions that use them follow.
    };

    // ssa_rewriter.cpp
    void rewriteFunction(uint32_t index);
    void restoreGlobals();
    void promoteGlobals();
    void enterFunction(const ir::Function& function);
    void rewriteRegion(uint32_t index);
    uint32_t visitControl(uint32_t index);
    Value visitOperation(const Inst& inst);
    Value visitCall(const Inst& call);
    List<DebugTracker::SavedSlotName> enterInlinedScope(const ir::Function& callee);
    void visitReturn(const Inst& inst);
    Value emitOnOrigin(const Inst& inst, Value copy);
    void emitTerminator(Opcode op, Values operands, InstFlags flags = {});
    Value mapValueOrReference(Value value) const;
    Value mapValue(Value value) { return resolveReference(mapValueOrReference(value)); }
    std::span<Value> mapOperands(const Inst& inst, size_t first = 0);

    // branches.cpp
    uint32_t visitIf(uint32_t index);
    uint32_t visitSwitch(uint32_t index);
    uint32_t visitConstantSwitch(uint32_t index, Value selector);
    uint32_t visitJump(uint32_t index);
    uint32_t skipMarker(uint32_t marker, uint32_t edge);
    uint32_t skipPhis(uint32_t marker) const;
    bool isOnlyReturn(uint32_t index) const;
    bool needsReturnBlock(uint32_t index) const;
    bool tryWrapReturns(uint32_t index);
    void startArm(Opcode marker);
    void rollBackSlots(SlotCheckpoint mark);
    uint32_t openFrame(Opcode op, ControlHint hint, Values operands, InstFlags flags = {});
    uint32_t openBlock();
    void emitJump(Opcode op, uint32_t frame, uint32_t source = kUnset);
    void closeFrame(uint32_t sourceEnd);
    void propagateMultiLevelBreaks(std::span<const uint32_t> blocks);

    // joins.cpp
    std::span<Merge> gatherMerges(const Join& join, uint32_t sourceMarker, std::span<SlotMerge> slotMerges);
    void enterJoin(const Join& join, uint32_t sourceMarker, Value opener = {});
    bool isUniformBranch(Value opener) const;
    Value findCommonValue(Values incoming) const;
    Value emitPhi(const Join& join, const Merge& merge);
    Merge getOperandMerge(const Merge& merge, uint32_t operand);
    Value mergeHandles(HandleJoin& join, const Merge& merge);
    Value mergeAnnotatedHandles(HandleJoin& join, const Merge& merge);
    bool shouldIfConvert(Value opener, std::span<const Merge> merges) const;
    bool maySpeculate(const Inst& inst) const;
    Value emitSelect(Value condition, const Merge& merge);

    // loops.cpp
    uint32_t visitLoop(uint32_t index);
    List<SlotValue> addLoopPhis(uint32_t index, Value opener);
    void finishLoopPhi(Value phi, Value back, Value edge);
    bool shouldUnroll(uint32_t index) const;
    bool tryUnroll(uint32_t index);
    bool unrollIterations(uint32_t index, uint32_t block);

    // variable_promotion.cpp
    Value declareVariable(const Variable* source, Type type, const VariableInfo& info);
    void addSlots(const Variable* source, Type type, bool isIndexed, bool isRelaxed);
    Value addMemory(const Variable* source, Type type);
    Value addReference(const SlotReference& reference);
    // A slot reference is encoded as a literal, which is never an instruction's result.
    static bool isReference(Value value) { return value.kind() == ir::ValueKind::Literal; }
    Value resolveReference(Value pointer);
    bool isInMemory(const SlotReference& reference);
    Value visitAccessChain(const Inst& chain);
    Value emitLoad(Value pointer, InstFlags flags);
    Value loadMemory(Value pointer, InstFlags flags);
    Value loadCopiedResource(Value pointer);
    Value loadSlots(const SlotReference& reference, InstFlags flags);
    void visitStore(const Inst& store);
    void storeSlots(const SlotReference& reference, Value value, bool isOnlyStore);
    Value insertAtPath(Value whole, Values steps, Value part);

    SsaRewriterTables& tables_;
    const ir::Code& input_;
    const UsageAnalysis& analysis_;
    SlotLayout& layout_;
    Slots& slots_;
    MemoryForwarder memory_;
    DebugTracker debug_;
    std::vector<Frame>& frames_;
    const bool isFirstPass_;
    InlinedCall* inlinedCall_ = nullptr;
    bool isReachable_ = true;
    bool madeProgress_ = false;
    List<std::pair<Value, Value>> resourceCopies_;  // Local arrays of handles, each with its only stored value
    uint64_t visitedCount_ = 0;                     // Includes rolled-back unrolling attempts.
};

}  // namespace shadercook::optimize
