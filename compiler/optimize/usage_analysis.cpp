#include "optimize/usage_analysis.h"

#include <algorithm>

#include "base/limits.h"
#include "ir/stored_types.h"

namespace shadercook::optimize {
namespace {

using ir::Inst;
using ir::Value;

// A larger function with several callers is not inlined, which keeps the output linear in the input.
constexpr uint64_t kMaxSharedInlineSize = 2000;
constexpr uint32_t kMaxInlineDepth = 200;
// Limits on the inlining that legalization requires.
constexpr uint64_t kMaxInstructions = 1U << 22;
constexpr uint32_t kMaxDepth = 1024;

}  // namespace

void UsageAnalysis::run(const ir::Module& module, bool inlines) {
    module_ = &module;
    inlines_ = inlines;
    firstGlobal_ = module.locals.size();
    functions_.assign(module.functions.size(), {});
    variables_.assign(module.locals.size() + module.globals.size(), {});
    ordinals_.resize(module.insts.size());
    constructs_.clear();
    writes_.clear();
    open_.clear();
    for (const ir::Entry& entry : module.entries) functions_[entry.function].isEntry = true;
    for (size_t index = 0; index < module.globals.size(); ++index) {
        if (module.globals[index].initializer) variables_[firstGlobal_ + index].uses.add(Use::Written);
    }
    const auto count = static_cast<uint32_t>(module.functions.size());
    for (uint32_t function = 0; count > 1 && function < count; ++function) countCalls(function);
    for (current_ = 0; current_ < count; ++current_) {
        scanFunction(current_);
        decideInlining(current_);
    }
    markEscapingGlobals();
}

void UsageAnalysis::countCalls(uint32_t function) {
    uint32_t continuingEnd = 0;
    for (uint32_t index = module_->functions[function].firstInst; index < module_->functions[function].endInst;
         ++index) {
        const Inst& inst = module_->insts[index];
        if (inst.op == ir::kContinuing) continuingEnd = std::max(continuingEnd, inst.getNextMarker());
        if (inst.op == ir::kFunction) functions_[inst[0].index()].isAddressTaken = true;
        if (inst.op != spv::OpFunctionCall) continue;
        FunctionInfo& callee = functions_[inst[0].index()];
        ++callee.callCount;
        callee.isCalledInContinuing |= index < continuingEnd;
        callee.mustInline |= module_->needsLegalization && passesIllegalPointer(inst);
    }
}

// SPIR-V allows only pointers to whole variables, of exactly the parameter's type.
bool UsageAnalysis::passesIllegalPointer(const Inst& call) const {
    const uint32_t firstParameter = module_->functions[call[0].index()].firstInst;
    for (uint32_t i = 1; i < call.count; ++i) {
        const Type type = module_->insts[firstParameter + i - 1].type;
        if (!module_->context->types.containsHandles(type)) continue;
        if (!call[i].isLocal() || module_->getType(call[i]) != type ||
            module_->context->types.containsHandles(module_->getPointerInfo(call[i]).pointee)) {
            return true;
        }
    }
    return module_->context->types.containsHandles(call.type);
}

void UsageAnalysis::scanFunction(uint32_t function) {
    const ir::Function& code = module_->functions[function];
    functions_[function].size = code.endInst - code.firstInst;
    for (uint32_t index = code.firstInst; index < code.endInst; ++index) {
        const Inst& inst = module_->insts[index];
        switch (inst.op) {
        case spv::OpFunctionParameter:
            ordinals_[index] = static_cast<uint32_t>(variables_.size());
            variables_.emplace_back();
            break;
        case ir::kDeclare:
            variables_[inst[0].index()].declaration = index;
            variables_[inst[0].index()].region = open_.empty() ? kUnset : open_.back().region;
            break;
        case spv::OpLoad: recordUse(inst[0]); break;
        case spv::OpStore: scanStore(inst); break;
        case spv::OpAccessChain: scanAccessChain(inst); break;
        case spv::OpFunctionCall: scanCall(inst); break;
        case ir::kNonUniform:
        case ir::kAligned:
        case ir::kQualified: break;
        case spv::OpReturn:
        case spv::OpReturnValue:
            if (!open_.empty()) constructs_[ordinals_[open_.back().opener]].containsReturn = true;
            scanOperation(inst);
            break;
        default:
            if (inst.op >= ir::kIf && inst.op <= ir::kRepeat) {
                scanControl(index);
            } else {
                scanOperation(inst);
            }
        }
    }
}

void UsageAnalysis::scanControl(uint32_t index) {
    const Inst& inst = module_->insts[index];
    const auto writeCount = static_cast<uint32_t>(writes_.size());
    if (ir::opensConstruct(inst.op)) {
        ordinals_[index] = static_cast<uint32_t>(constructs_.size());
        constructs_.push_back({.firstWrite = writeCount});
        open_.push_back({index, index});
        functions_[current_].containsLoop |= inst.op == ir::kLoop;
        functions_[current_].depth = std::max(functions_[current_].depth, static_cast<uint32_t>(open_.size()));
    } else if (inst.op == ir::kEnd) {
        ConstructInfo& info = constructs_[ordinals_[inst.getConstruct()]];
        info.endWrite = writeCount;
        open_.pop_back();
        if (info.containsReturn && !open_.empty()) constructs_[ordinals_[open_.back().opener]].containsReturn = true;
    } else if (ir::isMarker(inst.op)) {
        open_.back().region = index;
    } else {
        ConstructInfo& target = constructs_[ordinals_[inst.getConstruct()]];
        const bool isInTest = module_->insts[open_.back().opener].flags.has(ir::InstFlag::LoopTest);
        target.hasEarlyBreak |= inst.op == ir::kBreak && !isInTest;
        target.repeats |= inst.op == ir::kContinue;
        target.hasEarlyContinue |= inst.op == ir::kContinue && open_.back().opener != inst.getConstruct();
    }
}

// Returns null if the pointer's root is not a promotable variable.
VariableInfo* UsageAnalysis::recordUse(Value pointer) {
    const Value root = module_->getRoot(pointer);
    if (root.isGlobal()) {
        const ir::Global& global = module_->globals[root.index()];
        if (global.storage != spv::StorageClassPrivate || global.source == nullptr) return nullptr;
        functions_[current_].usesHandleGlobals |=
            module_->needsLegalization && module_->context->types.containsHandles(global.type);
    } else if (!root.isLocal() && module_->getOpcode(root) != spv::OpFunctionParameter) {
        return nullptr;
    }
    VariableInfo& info = variables_[getVariableIndex(root)];
    info.uses.add(Use::Any);
    return &info;
}

void UsageAnalysis::recordWrite(Value pointer) {
    const Value root = module_->getRoot(pointer);
    if (!open_.empty()) {
        Write write{root};
        if (module_->getOpcode(pointer) == spv::OpAccessChain) {
            const Inst& chain = (*module_)[pointer];
            if (chain[0] == root && chain[1].isConstant()) {
                write.member = static_cast<uint32_t>(module_->context->constants.getInteger(chain[1].constant()));
            }
        }
        writes_.push_back(write);
    }
    if (root.isGlobal() && std::exchange(variables_[getVariableIndex(root)].lastWriter, current_) != current_) {
        functions_[current_].globalsWritten.push(module_->context->arena, root);
    }
}

void UsageAnalysis::scanStore(const Inst& store) {
    if (module_->getType(store[1]).isPointer()) {
        if (VariableInfo* stored = recordUse(store[1])) stored->uses.add({Use::Escapes, Use::Rewritten});
    }
    VariableInfo* const info = recordUse(store[0]);
    if (info == nullptr) return;
    const bool isInDeclaringRegion = info->region == (open_.empty() ? kUnset : open_.back().region) &&
                                     (store[0].isLocal() || (store[0].isGlobal() && functions_[current_].isEntry));
    if (info->uses.has({Use::Written, Use::PartiallyAccessed}) || !isInDeclaringRegion) info->uses.add(Use::Rewritten);
    info->uses.add(Use::Written);
    recordWrite(store[0]);
}

void UsageAnalysis::scanAccessChain(const Inst& chain) {
    const std::span<const Value> indices = chain.operands().subspan(1);
    if (chain[0].isLocal() || (chain[0].isGlobal() && functions_[current_].isEntry))
        variables_[getVariableIndex(chain[0])].uses.add(Use::PartiallyAccessed);
    if (std::all_of(indices.begin(), indices.end(), [](Value index) { return index.isConstant(); })) return;
    VariableInfo* const info = recordUse(chain[0]);
    if (info == nullptr) return;
    const Context& context = *module_->context;
    Type type = module_->getPointerInfo(chain[0]).pointee;
    for (const Value index : indices) {
        if (!index.isConstant() && !type.isVector()) return info->uses.add(Use::Indexed);
        const int64_t member = type.isStruct() ? context.constants.getInteger(index.constant()) : 0;
        type = context.types.getElementType(type, static_cast<uint32_t>(member));
    }
}

void UsageAnalysis::scanCall(const Inst& call) {
    const FunctionInfo& callee = functions_[call[0].index()];
    FunctionInfo& caller = functions_[current_];
    if (!callee.isInlined) return scanOperation(call);
    caller.size += callee.size;
    caller.depth = std::max(caller.depth, callee.depth + 1 + static_cast<uint32_t>(open_.size()));
    caller.mayTerminate |= callee.mayTerminate;
    caller.containsLoop |= callee.containsLoop;
    caller.usesHandleGlobals |= callee.usesHandleGlobals;
    const uint32_t firstParameter = module_->functions[call[0].index()].firstInst;
    for (uint32_t i = 1; i < call.count; ++i) {
        const Value parameter = Value::inst(firstParameter + i - 1);
        VariableInfo* const argument = module_->getType(parameter).isPointer() ? recordUse(call[i]) : nullptr;
        if (argument == nullptr) continue;
        argument->uses.add(getVariableInfo(parameter).uses);
        if (getVariableInfo(parameter).uses.has(Use::Written)) recordWrite(call[i]);
    }
    for (const Value global : callee.globalsWritten) recordWrite(global);
}

void UsageAnalysis::scanOperation(const Inst& inst) {
    const ir::OpcodeInfo& info = ir::getOpcodeInfo(inst.op);
    FunctionInfo& function = functions_[current_];
    function.mayTerminate |= info.effects.kind == ir::EffectClass::Terminator && inst.op != spv::OpReturn &&
                             inst.op != spv::OpReturnValue && inst.op != spv::OpUnreachable;
    if (info.imageOperands != 0 && info.imageOperands < inst.count && !ir::isGather(inst.op)) {
        function.mustInline |= (inst[info.imageOperands].index() & spv::ImageOperandsOffsetMask) != 0;
    }
    // The rewriter traces the operand of these two from a copy back to the input or the resource.
    const bool tracesPointer = ir::isInterpolation(inst.op) || inst.op == spv::OpImageTexelPointer;
    for (const Value operand : inst.operands()) {
        const bool isPointer =
            operand.isInst() ? (*module_)[operand].type.isPointer() : operand.isLocal() || operand.isGlobal();
        VariableInfo* const info = isPointer ? recordUse(operand) : nullptr;
        if (info == nullptr || ir::isRayQuery(module_->context->types, module_->getPointerInfo(operand).pointee))
            continue;
        if (!tracesPointer) info->uses.add({Use::Escapes, Use::Rewritten});
        function.usesHandleGlobals |= tracesPointer;  // The copy may have been made by any caller.
    }
}

void UsageAnalysis::decideInlining(uint32_t function) {
    FunctionInfo& info = functions_[function];
    const Function& source = *module_->functions[function].source;
    if (info.size > kMaxInstructions) throw LimitExceeded{"instructions after inlining", kMaxInstructions, source.loc};
    if (info.depth > kMaxDepth) throw LimitExceeded{"levels of inlined calls", kMaxDepth, source.loc};
    if (!inlines_ || info.isEntry || info.isAddressTaken) return;
    const bool isProfitable = !source.dontInline && info.depth < kMaxInlineDepth &&
                              !(info.containsLoop && info.isCalledInContinuing) &&
                              (info.callCount == 1 || info.size <= kMaxSharedInlineSize);
    const bool isRequired = info.mustInline || info.usesHandleGlobals;
    info.isInlined = (isProfitable || isRequired) && !(info.mayTerminate && info.isCalledInContinuing);
}

// A global is promoted in each entry point, unless a function that is not inlined uses it.
void UsageAnalysis::markEscapingGlobals() {
    for (size_t function = functions_.size(); function-- > 0;) {
        FunctionInfo& info = functions_[function];
        info.runsOutsideEntry |= !info.isEntry && !info.isInlined;
        if (!info.runsOutsideEntry) continue;
        for (uint32_t index = module_->functions[function].firstInst; index < module_->functions[function].endInst;
             ++index) {
            const Inst& inst = module_->insts[index];
            if (inst.op == spv::OpFunctionCall) functions_[inst[0].index()].runsOutsideEntry = true;
            for (const Value operand : inst.operands()) {
                if (operand.isGlobal()) variables_[getVariableIndex(operand)].uses.add(Use::Escapes);
            }
        }
    }
}

}  // namespace shadercook::optimize
