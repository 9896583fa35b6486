// The rewriter's instruction dispatch, and inlining.
#include "optimize/ssa_rewriter.h"

namespace shadercook::optimize {

using ir::Value;
using ir::ValueKind;

SsaRewriter::SsaRewriter(ir::Module& module, SsaRewriterTables& tables, bool isFirstPass)
    : Simplifier(module, tables.simplifier, !isFirstPass),
      tables_(tables),
      input_(tables.input),
      analysis_(tables.analysis),
      layout_(tables.layout),
      slots_(tables.slots),
      memory_(module, *this, tables.memory),
      debug_(module, *this, tables.slots, tables.layout, tables.debug),
      frames_(tables.frames),
      isFirstPass_(isFirstPass) {}

bool SsaRewriter::run() {
    tables_.analysis.run(module_, isFirstPass_);
    std::swap<ir::Code>(module_, tables_.input);
    module_.clear();
    tables_.values.resize(input_.insts.size());
    tables_.targets.resize(input_.insts.size());
    tables_.locals.resize(input_.locals.size());
    tables_.functions.resize(input_.functions.size());
    tables_.globals.resize(module_.globals.size());
    restoreGlobals();
    layout_.reset(*module_.context);
    frames_.clear();
    for (uint32_t index = 0; index < input_.functions.size(); ++index) {
        if (!analysis_.getFunctionInfo(index).isInlined) rewriteFunction(index);
    }
    for (ir::Entry& entry : module_.entries) entry.function = tables_.functions[entry.function];
    return madeProgress_;
}

void SsaRewriter::rewriteFunction(uint32_t index) {
    const ir::Function& function = input_.functions[index];
    tables_.functions[index] = static_cast<uint32_t>(module_.functions.size());
    setScope(function.scope);
    beginFunction(function.source, function.result);
    setLoc(function.source->loc);
    clearValueNumbers();
    memory_.invalidateAll();
    slots_.clear();
    tables_.references.clear();
    debug_.beginFunction();
    isReachable_ = true;
    uint32_t instIndex = function.firstInst;
    for (; input_.insts[instIndex].op == spv::OpFunctionParameter; ++instIndex) {
        tables_.values[instIndex] = addInstruction(spv::OpFunctionParameter, input_.insts[instIndex].type, {});
    }
    const bool isEntry = analysis_.getFunctionInfo(index).isEntry;
    if (isEntry) promoteGlobals();
    enterFunction(function);
    rewriteRegion(instIndex);
    endFunction();
    if (isEntry) restoreGlobals();
}

void SsaRewriter::restoreGlobals() {
    for (uint32_t number = 0; number < tables_.globals.size(); ++number)
        tables_.globals[number] = {ValueKind::Global, number};
}

void SsaRewriter::promoteGlobals() {
    for (uint32_t number = 0; number < tables_.globals.size(); ++number) {
        const Value pointer = {ValueKind::Global, number};
        const VariableInfo& info = analysis_.getVariableInfo(pointer);
        if (!info.uses.has(Use::Any) || info.uses.has(Use::Escapes)) continue;
        const ir::Global global = module_.globals[number];
        // A debugger can see a global only in memory.
        if (debug_.isEnabled() && !module_.context->options->optimize && !types_.containsHandles(global.type)) continue;
        const Value reference = tables_.globals[number] = declareVariable(global.source, global.type, info);
        if (global.initializer) {
            storeSlots(SlotReference(tables_.references[reference.index()]), global.initializer,
                       !info.uses.has(Use::Rewritten));
        }
    }
}

void SsaRewriter::enterFunction(const ir::Function& function) {
    for (uint32_t index = function.firstLocal; index < function.endLocal; ++index) {
        const VariableInfo& info = analysis_.getVariableInfo({ValueKind::Local, index});
        if (info.declaration != kUnset) continue;
        tables_.locals[index] = declareVariable(input_.locals[index].source, input_.locals[index].type, info);
    }
}

Value SsaRewriter::mapValueOrReference(Value value) const {
    switch (value.kind()) {
    case ValueKind::Inst: return tables_.values[value.index()];
    case ValueKind::Local: return tables_.locals[value.index()];
    case ValueKind::Global: return tables_.globals[value.index()];
    default: return value;
    }
}

// The result is valid until the next call.
std::span<Value> SsaRewriter::mapOperands(const Inst& inst, size_t first) {
    const Values values = inst.operands().subspan(first);
    tables_.operands.resize(values.size());
    for (size_t i = 0; i < values.size(); ++i) {
        tables_.operands[i] = values[i].kind() == ValueKind::Literal ? values[i] : mapValue(values[i]);
    }
    if (module_.hasNonUniform && inst.op != spv::OpSelect && inst.op != spv::OpFunctionCall &&
        inst.op != spv::OpReturnValue && !inst.type.isAggregate()) {
        for (Value& operand : tables_.operands) operand = stripConstantAnnotation(operand);
    }
    return tables_.operands;
}

// Rewrites to the end of the region, and past it if no output construct was opened. If the insertion point is then
// still reachable, an inlined function has returned or an unrolled region has ended, and the caller continues.
void SsaRewriter::rewriteRegion(uint32_t index) {
    while (index != kUnset && isReachable_) {
        const Inst& inst = input_.insts[index];
        Value& result = tables_.values[index];
        setLoc(inst.loc);
        if (inst.scope != ir::kNoScope) {
            setScope(debug_.mapScope(inst.scope, inlinedCall_ != nullptr ? inlinedCall_->call : ir::kNoScope));
            if (!ir::isJump(inst.op)) debug_.flushReports();
        }
        ++visitedCount_;
        switch (inst.op) {
        case spv::OpLoad:
            result = buildRelayout(emitLoad(mapValue(inst[0]), inst.flags & ir::InstFlag::Relaxed), inst.type);
            break;
        case spv::OpStore: visitStore(inst); break;
        case spv::OpAccessChain: result = visitAccessChain(inst); break;
        case spv::OpFunctionCall: result = visitCall(inst); break;
        case ir::kFunction:
            result = addInstruction(inst.op, inst.type, {Value::literal(tables_.functions[inst[0].index()])});
            break;
        case spv::OpReturn:
        case spv::OpReturnValue: return visitReturn(inst);
        case ir::kDeclare: {
            const ir::Local& local = input_.locals[inst[0].index()];
            tables_.locals[inst[0].index()] =
                declareVariable(local.source, local.type, analysis_.getVariableInfo(inst[0]));
            break;
        }
        default:
            if (inst.op >= ir::kIf && inst.op <= ir::kRepeat) {
                index = visitControl(index);
                continue;
            }
            result = visitOperation(inst);
        }
        ++index;
    }
}

// Returns the next input index, or kUnset at the end of the region.
uint32_t SsaRewriter::visitControl(uint32_t index) {
    const Opcode op = input_.insts[index].op;
    if (!ir::opensConstruct(op)) return visitJump(index);
    if (op == ir::kIf) return visitIf(index);
    if (tryWrapReturns(index)) return kUnset;
    return op == ir::kLoop ? visitLoop(index) : visitSwitch(index);
}

void SsaRewriter::emitTerminator(Opcode op, Values operands, InstFlags flags) {
    addInstruction(op, kVoid, operands, flags);
    isReachable_ = false;
    memory_.pinStores();
}

Value SsaRewriter::visitOperation(const Inst& inst) {
    const ir::OpcodeInfo& info = ir::getOpcodeInfo(inst.op);
    const bool tracesPointer = ir::isInterpolation(inst.op) || inst.op == spv::OpImageTexelPointer;
    const auto original =
        inst.op == spv::OpImageTexelPointer ? spv::StorageClassUniformConstant : spv::StorageClassInput;
    if (tracesPointer &&
        (isReference(mapValue(inst[0])) || module_.getPointerInfo(mapValue(inst[0])).storage != original)) {
        if (const Value result = emitOnOrigin(inst, emitLoad(mapValue(inst[0]), {}))) return result;
        module_.context->diags.error(
            inst.loc, "{}",
            inst.op == spv::OpImageTexelPointer
                ? "image operand of atomic operation does not resolve to a unique global resource"
                : "interpolant must be an unmodified input of the stage");
        throw FatalError{};
    }
    const std::span<Value> operands = mapOperands(inst);
    if (info.effects.kind == ir::EffectClass::Terminator) {
        emitTerminator(inst.op, operands);
        return {};
    }
    if (info.effects.kind <= ir::EffectClass::NonSpeculatable)
        return buildOperation(inst.op, inst.type, operands, inst.flags);
    return buildOperation(inst.op, inst.type, operands, inst.flags | memory_.recordEffects(info, operands));
}

// Emits `inst` on the input or resource from which `copy` was loaded. Returns none if there is none.
Value SsaRewriter::emitOnOrigin(const Inst& inst, Value copy) {
    if (copy.isConstant() || copy.kind() == ValueKind::Literal) return copy;
    const bool isImage = inst.op == spv::OpImageTexelPointer;
    const Opcode op = module_.getOpcode(copy);
    const bool isOfVector = op == spv::OpCompositeExtract && module_.getType(module_[copy][0]).isVector();
    if (!isImage && (isOfVector || op == spv::OpVectorShuffle || op == spv::OpCompositeConstruct)) {
        const std::span<Value> parts = arena_.copy(module_[copy].operands());
        for (Value& part : parts) {
            if (part = emitOnOrigin(inst, part); !part) return {};
        }
        return buildOperation(op, module_[copy].type, parts);
    }
    const Value origin = findOrigin(copy);
    if (!origin || (!isImage && module_.getPointerInfo(origin).storage != spv::StorageClassInput)) return {};
    const std::span<Value> operands = mapOperands(inst);
    operands[0] = origin;
    return buildOperation(inst.op, isImage ? inst.type : module_.getType(copy), operands, inst.flags);
}

Value SsaRewriter::visitCall(const Inst& call) {
    const uint32_t index = call[0].index();
    if (!analysis_.getFunctionInfo(index).isInlined) {
        const std::span<Value> operands = mapOperands(call);
        operands[0] = Value::literal(tables_.functions[index]);
        memory_.invalidateAll();
        return addInstruction(call.op, call.type, operands, call.flags);
    }
    const ir::Function& callee = input_.functions[index];
    for (uint32_t i = 1; i < call.count; ++i) tables_.values[callee.firstInst + i - 1] = mapValue(call[i]);
    InlinedCall inlinedCall{{slots_.size(), call.type}};
    if (!call.type.isVoid()) {
        addSlots(nullptr, call.type, false,
                 types_.isRelaxedPrecision(callee.source->resultFlags, callee.source->returnType));
        debug_.nameSlots(nullptr, inlinedCall.result);
    }
    const ir::ScopeId callerScope = getScope();
    if (callerScope != ir::kNoScope) {
        inlinedCall.call = module_.addScope({.kind = ir::ScopeKind::Call, .parent = callerScope, .loc = call.loc});
    }
    InlinedCall* const caller = std::exchange(inlinedCall_, &inlinedCall);
    const auto savedNames =
        callerScope != ir::kNoScope ? enterInlinedScope(callee) : List<DebugTracker::SavedSlotName>();
    enterFunction(callee);
    rewriteRegion(callee.firstInst + call.count - 1);
    debug_.restoreNames(savedNames, isReachable_);
    inlinedCall_ = caller;
    setScope(callerScope);
    const Value result = isReachable_ && !call.type.isVoid() ? loadSlots(inlinedCall.result, {}) : Value();
    slots_.release(inlinedCall.result.slot);
    return result;
}

List<DebugTracker::SavedSlotName> SsaRewriter::enterInlinedScope(const ir::Function& callee) {
    List<DebugTracker::SavedSlotName> savedNames;
    uint32_t index = callee.firstInst;
    for (const Variable* parameter : callee.source->parameters) {
        const Value argument = tables_.values[index++];
        if (isReference(argument)) debug_.bindParameter(parameter, tables_.references[argument.index()], savedNames);
    }
    setScope(debug_.mapScope(callee.scope, inlinedCall_->call));
    setLoc(callee.source->loc);
    for (const DebugTracker::SavedSlotName& saved : savedNames) debug_.reportValue(saved.slot);
    return savedNames;
}

void SsaRewriter::visitReturn(const Inst& inst) {
    if (inlinedCall_ == nullptr) return emitTerminator(inst.op, mapOperands(inst));
    if (inst.count != 0) storeSlots(inlinedCall_->result, mapValue(inst[0]), false);
    if (inlinedCall_->block != kUnset) emitJump(ir::kBreak, inlinedCall_->block);
}

}  // namespace shadercook::optimize
