// The analysis that precedes each rewrite: inlining decisions, variable uses, and the variables that each loop writes.
#pragma once

#include "ir/module.h"

namespace shadercook::optimize {

enum class Use : uint8_t {
    Any,
    Escapes,            // Something other than a load or store needs its address.
    Indexed,            // An array or matrix in it is indexed at run time.
    PartiallyAccessed,  // An access chain into it precedes the current instruction.
    Written,
    Rewritten,  // Its only write is not a single whole store, in its declaring region, before any access chain.
};

// Of a local, a global, or a parameter that is a pointer.
struct VariableInfo {
    Flags<Use, uint8_t> uses;
    uint32_t declaration = kUnset;  // Its Declare instruction
    uint32_t region = kUnset;       // The marker of the declaring region
    uint32_t lastWriter = kUnset;   // The last function that listed this global
};

struct Write {
    ir::Value variable;
    uint32_t member = kUnset;  // kUnset if the whole variable may be written
};

struct ConstructInfo {
    bool containsReturn = false;
    bool repeats = false;
    bool hasEarlyContinue = false;
    bool hasEarlyBreak = false;  // A loop has an exit besides its condition.
    uint32_t firstWrite = 0;     // A loop's range in Analysis::writes_
    uint32_t endWrite = 0;
};

struct FunctionInfo {
    uint32_t callCount = 0;
    uint64_t size = 0;   // Instruction count after inlining
    uint32_t depth = 0;  // Nesting of constructs and inlined calls
    bool isEntry = false;
    bool isAddressTaken = false;  // An instruction other than a call refers to it.
    bool isInlined = false;
    bool mustInline = false;
    bool usesHandleGlobals = false;
    bool mayTerminate = false;  // Contains OpKill or the like, which is invalid in a continuing region.
    bool containsLoop = false;  // So is a loop that proves to be infinite.
    bool isCalledInContinuing = false;
    bool runsOutsideEntry = false;  // It is not inlined into an entry point.
    List<ir::Value> globalsWritten;
};

class UsageAnalysis {
public:
    void run(const ir::Module& module, bool inlines);

    const FunctionInfo& getFunctionInfo(uint32_t index) const { return functions_[index]; }
    const VariableInfo& getVariableInfo(ir::Value root) const { return variables_[getVariableIndex(root)]; }
    const ConstructInfo& getConstructInfo(uint32_t opener) const { return constructs_[ordinals_[opener]]; }
    std::span<const Write> getLoopWrites(uint32_t loop) const {
        return std::span(writes_).subspan(getConstructInfo(loop).firstWrite,
                                          getConstructInfo(loop).endWrite - getConstructInfo(loop).firstWrite);
    }

private:
    struct OpenRegion {
        uint32_t opener, region;
    };

    size_t getVariableIndex(ir::Value root) const {
        return root.isLocal() ? root.index() : root.isGlobal() ? firstGlobal_ + root.index() : ordinals_[root.index()];
    }
    void countCalls(uint32_t function);
    bool passesIllegalPointer(const ir::Inst& call) const;
    void scanFunction(uint32_t function);
    void scanControl(uint32_t index);
    void scanCall(const ir::Inst& call);
    void scanStore(const ir::Inst& store);
    void scanAccessChain(const ir::Inst& chain);
    void scanOperation(const ir::Inst& inst);
    VariableInfo* recordUse(ir::Value pointer);
    void recordWrite(ir::Value pointer);
    void decideInlining(uint32_t function);
    void markEscapingGlobals();

    const ir::Module* module_ = nullptr;
    bool inlines_ = false;
    size_t firstGlobal_ = 0;
    std::vector<FunctionInfo> functions_;
    std::vector<VariableInfo> variables_;  // Locals, globals, then parameters
    std::vector<ConstructInfo> constructs_;
    std::vector<uint32_t> ordinals_;  // By instruction: its index in variables_ or constructs_
    std::vector<Write> writes_;
    std::vector<OpenRegion> open_;
    uint32_t current_ = 0;  // The function being scanned
};

}  // namespace shadercook::optimize
