// Writes the SPIR-V of function bodies from the IR.
#pragma once

#include "spirv/debug_info.h"
#include "spirv/declarations.h"
#include "spirv/source_lines.h"

namespace shadercook::spirv {

class CodeWriter {
public:
    CodeWriter(Declarations& declarations, SourceLines& lines, DebugInfoWriter& debugInfo)
        : declarations_(declarations), lines_(lines), debugInfo_(debugInfo), code_(declarations[SectionKind::Code]) {}

    void write(const ir::Module& module);
    Id getFunctionId(uint32_t index) const { return firstFunctionId_ + index; }

private:
    using Inst = ir::Inst;
    using Value = ir::Value;

    struct Frame {
        uint32_t opener;
        uint32_t loopMergeOffset = 0;  // The word offset of its OpLoopMerge
        Id header = 0;                 // Of a loop
        uint32_t firstPhi = 0;         // The word offset of a loop's first phi
        bool isFlat = false;           // An If that only exits a loop or switch needs no merge block.
        bool mergesAtElse = false;     // Neither arm of the If reaches its End.
        bool isContinued = false;      // Some branch goes to the loop's continue target.
    };

    // code_writer.cpp
    void writeFunction(uint32_t index);
    void writeFunctionDebugInfo(Id id);
    void setLocation(const Inst& inst) {
        if (debugInfo_.isEnabled()) debugInfo_.setLocation(inst);
        lines_.setLocation(inst.loc);
    }
    void writeValue(uint32_t index);
    void writeOperation(uint32_t index);
    void addAccessChainRequirements(uint32_t index);
    Id writeSampledImage(Value sampledImage);
    Id writeNarrowedConstant(const ir::Inst& store);
    Id writeRelayout(Id value, Type from, Type to, SourceLoc loc);

    // access_qualifiers.cpp
    void writeMemoryOperands(uint32_t start, Value pointer, bool isStore);
    void writeTexelOperands(uint32_t start, const Inst& inst, const ir::OpcodeInfo& info);
    Id getScopeId(spv::Scope scope);
    void decorateQualifiedMemory(const Inst& annotation);
    bool isNonUniform(Value value) const {
        return module_->hasNonUniform && value.isInst() && isNonUniform_[value.index()];
    }
    void decorateNonUniform(uint32_t index);
    void requireDescriptorIndexing(Value pointer, bool isNonUniformIndex);

    // inline_spirv.cpp
    void writeInline(uint32_t index);

    // descriptor_heaps.cpp
    bool isHeapArray(ir::Value pointer) const;
    bool writeHeapAccess(uint32_t index);

    // special_operations.cpp
    static constexpr uint32_t kOperandsBeforeTensorAddressing = 3;
    void prepareSpecialOperation(const ir::Inst& inst);
    void finishSpecialOperation(uint32_t start, uint32_t index);
    void decorateFilterInput(ir::Value image, spv::Decoration decoration, size_t operand);

    void decorateResult(const Inst& inst, const ir::OpcodeInfo& info, Id id);
    Id getId(Value value) {
        if (value.isInst()) return ids_[value.index()];
        return value.isLocal() ? firstLocalId_ + value.index() : declarations_.getValueId(value);
    }

    // control_flow.cpp
    void writeControl(uint32_t index);
    void writeIf(uint32_t index);
    void writeLoop(uint32_t index);
    void writeSwitch(uint32_t index);
    void writeJump(uint32_t index);
    void writeRepeat(uint32_t index);
    bool isInContinuing(uint32_t index) const;
    void writePhi(uint32_t index);
    void startBlock(Id label, bool isPlain);
    void writeLoopMerge();
    void endLoopHeader();
    Id getLabel(uint32_t marker);
    Id getBranchTarget(uint32_t jump);
    bool startsWithPhi(uint32_t marker) const { return insts_[marker + 1].op == spv::OpPhi; }

    Declarations& declarations_;
    SourceLines& lines_;
    DebugInfoWriter& debugInfo_;
    Section& code_;
    const ir::Module* module_ = nullptr;
    const Inst* insts_ = nullptr;
    const ir::Function* function_ = nullptr;
    Id firstFunctionId_ = 0;
    Id firstLocalId_ = 0;

    // By instruction: a value's id, a marker's label, or the label of an edge's source block.
    std::vector<Id> ids_;
    std::span<const bool> isNonUniform_;
    std::vector<bool> hasNonUniformDecoration_;  // By id
    std::vector<uint32_t> operands_;
    std::vector<Frame> frames_;
    Id block_ = 0;                   // 0 between a terminator and the next label
    bool isPlainBlock_ = false;      // Neither a header, a merge block nor a case
    uint32_t pendingLoop_ = kUnset;  // The frame whose header is the current block
};

}  // namespace shadercook::spirv
