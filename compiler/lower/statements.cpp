// Lowers statements. Unreachable ones emit nothing.
#include <algorithm>

#include "lower/lowering.h"

namespace shadercook {

using ir::InstFlag;
using ir::OpenConstruct;
using ir::Value;

namespace {

// SPIR-V limits nesting depth, so a longer `else if` chain is split.
constexpr uint32_t kMaxElseIfChain = 64;

bool isElseIf(const Stmt* otherwise) {
    return otherwise != nullptr && otherwise->kind == StmtKind::If && otherwise->next == nullptr;
}

}  // namespace

void Lowering::emitTerminator(Opcode op, ir::Values operands) {
    if (context_.options->invertY) invertPositionYBefore(op);
    addInstruction(op, kVoid, operands);
    isReachable_ = false;
}

void Lowering::emitJump(Opcode op, JumpTarget& target) {
    if (!isReachable_) return;
    target.isReached = true;
    emitTerminator(op, {target.opener});
}

void Lowering::startRegion(Opcode marker) {
    addMarker(marker);
    isReachable_ = true;
}

void Lowering::finishConstruct(OpenConstruct construct, bool isEndReached) {
    setLoc(module_[construct.opener].loc);  // The last arm may not have run, so its line would mislead.
    closeConstruct(construct);
    isReachable_ = true;
    if (!isEndReached) emitTerminator(spv::OpUnreachable, {});
}

void Lowering::lowerStatements(const Stmt* first) {
    for (const Stmt* statement = first; statement != nullptr && isReachable_; statement = statement->next) {
        if (statement->loc != SourceLoc::None) setLoc(statement->loc);
        lowerStatement(*statement);
    }
}

// Opens a debug scope if the block declares a variable.
void Lowering::lowerBlock(const Stmt* first) {
    const ir::ScopeId outer = getScope();
    for (const Stmt* statement = first; outer != ir::kNoScope && statement != nullptr; statement = statement->next) {
        if (statement->kind != StmtKind::Declare) continue;
        setScope(std::max(outer, module_.addScope({.parent = outer, .loc = first->loc})));
        break;
    }
    lowerStatements(first);
    setScope(outer);
}

void Lowering::lowerStatement(const Stmt& statement) {
    switch (statement.kind) {
    case StmtKind::Block:
    case StmtKind::Case: return lowerBlock(statement.body);
    case StmtKind::Expression: return lowerDiscarded(statement.expr);
    case StmtKind::Declare: return lowerDeclaration(statement);
    case StmtKind::If: return lowerIf(statement);
    case StmtKind::While:
    case StmtKind::DoWhile: return lowerLoop(statement);
    case StmtKind::Switch: return lowerSwitch(statement);
    case StmtKind::Break: return emitJump(ir::kBreak, *breakTarget_);
    case StmtKind::Continue: return emitJump(ir::kContinue, *continueTarget_);
    case StmtKind::Return: break;
    }
    const Type result = module_.functions.back().result;
    if (result.isVoid()) {
        if (statement.expr != nullptr) lowerDiscarded(statement.expr);
        if (isReachable_) emitTerminator(spv::OpReturn, {});
        return;
    }
    const Value returned = statement.expr != nullptr ? lowerValueAs(statement.expr, result) : Value::undefined(result);
    recordPreciseValue(returned, function_->resultFlags);
    emitTerminator(spv::OpReturnValue, {returned});
}

void Lowering::lowerDiscarded(const Expr* expr) {
    if (expr->kind == ExprKind::Sequence) {
        for (const Expr* step : expr->getOperands()) {
            if (isReachable_) lowerDiscarded(step);
        }
    } else if (expr->kind == ExprKind::Instruction && expr->type.isVoid() &&
               ir::getOpcodeInfo(expr->opcode).effects.kind == ir::EffectClass::Terminator) {
        emitTerminator(expr->opcode, lowerValues(expr->getOperands()));
    } else if (isInMemory(expr)) {
        lowerLvalue(expr);  // It may be too large to load.
    } else {
        lowerValue(expr);
    }
}

void Lowering::lowerDeclaration(const Stmt& statement) {
    const Variable& variable = *statement.variable;
    const bool isConstant = variable.flags.has(VariableFlag::Const) && variable.initializer != nullptr &&
                            variable.initializer->isConstantOrSpec();
    if (isConstant || variable.flags.has(VariableFlag::SpecConstant)) {
        getBinding(variable);
        return;
    }
    recordDebugVariable(variable);
    // A later case can use the variable without executing its declaration.
    const bool dominatesUses = module_.getOpcode(getRegion()) != ir::kCase && !variable.isGlobal();
    Binding& binding = bindings_[variable.id];
    const Value initial = statement.expr != nullptr ? lowerValue(statement.expr) : Value();
    const bool isUsedEarly = static_cast<bool>(binding.value);  // By its own initializer
    const Type type = getCanonicalType(variable.type);
    if (optimizes_ && initial && dominatesUses && !isUsedEarly && !variable.flags.has(VariableFlag::Written) &&
        (type.isScalarOrVector() || type.isOpaque()) && !variable.qualifiers.flags.has(Qualifier::Precise) &&
        !hasDebugInfo_) {
        binding = {initial, false};
        return;
    }
    const Value pointer = getBinding(variable).value;
    if (dominatesUses && !isUsedEarly) addInstruction(ir::kDeclare, kVoid, {pointer});
    if (initial)
        emitStore({pointer, module_.getPointerInfo(pointer).pointee, variable.storage, variable.qualifiers.flags},
                  initial);
}

void Lowering::lowerIf(const Stmt& statement) {
    Value pending;  // A bool local, true while no condition of the chain has been true
    const Stmt* rest = lowerIfChain(&statement, kMaxElseIfChain, pending);
    while (rest != nullptr) {
        const OpenConstruct guard =
            openConstruct(ir::kIf, ControlHint::None, {addInstruction(spv::OpLoad, kBool, {pending})});
        JumpTarget end{guard.opener};
        rest = lowerIfChain(rest, kMaxElseIfChain, pending);
        emitJump(ir::kBreak, end);
        startRegion(ir::kElse);
        emitJump(ir::kBreak, end);
        finishConstruct(guard, true);
    }
}

// Returns the first `else if` that it did not lower, or null.
const Stmt* Lowering::lowerIfChain(const Stmt* branch, uint32_t branchesLeft, Value& pending) {
    if (branchesLeft == kMaxElseIfChain) {
        uint32_t length = 0;
        for (const Stmt* current = branch; length < kMaxElseIfChain && isElseIf(current->elseBody);
             current = current->elseBody)
            ++length;
        if (length == kMaxElseIfChain && !pending) pending = addLocal(nullptr, kBool);
        if (pending) addInstruction(spv::OpStore, kVoid, {pending, constants_.getSplat(kBool, 0)});
    } else if (branchesLeft == 0) {
        addInstruction(spv::OpStore, kVoid, {pending, constants_.getSplat(kBool, 1)});
        return branch;
    }
    setLoc(branch->loc);
    const OpenConstruct construct = openConstruct(ir::kIf, branch->hint, {lowerValue(branch->expr)});
    JumpTarget end{construct.opener};
    lowerBlock(branch->body);
    emitJump(ir::kBreak, end);
    startRegion(ir::kElse);
    const Stmt* rest = nullptr;
    if (isElseIf(branch->elseBody)) {
        rest = lowerIfChain(branch->elseBody, branchesLeft - 1, pending);
    } else {
        lowerBlock(branch->elseBody);
    }
    emitJump(ir::kBreak, end);
    finishConstruct(construct, end.isReached);
    return rest;
}

void Lowering::lowerLoop(const Stmt& statement) {
    const Expr* condition = statement.expr;
    if (condition != nullptr && condition->isConstant() && !constants_.isZero(condition->constant)) condition = nullptr;
    const bool testsFirst = statement.kind == StmtKind::While;
    const OpenConstruct loop = openConstruct(ir::kLoop, statement.hint, {});
    JumpTarget end{loop.opener};
    JumpTarget continuing{loop.opener};
    if (testsFirst && condition != nullptr) {
        const OpenConstruct test =
            openConstruct(ir::kIf, ControlHint::None, {lowerValue(condition)}, InstFlag::LoopTest);
        emitTerminator(ir::kBreak, {test.opener});
        startRegion(ir::kElse);
        emitJump(ir::kBreak, end);
        finishConstruct(test, true);
    }

    JumpTarget* const outerBreak = std::exchange(breakTarget_, &end);
    JumpTarget* const outerContinue = std::exchange(continueTarget_, &continuing);
    lowerBlock(statement.body);
    emitJump(ir::kContinue, continuing);
    breakTarget_ = outerBreak;
    continueTarget_ = outerContinue;

    startRegion(ir::kContinuing);
    const Expr* last = !continuing.isReached ? nullptr : testsFirst ? statement.step : condition;
    if (last != nullptr && last->range.first != SourceLoc::None) setLoc(last->range.first);
    const Value result = last != nullptr ? lowerValue(last) : Value();
    if (last != nullptr && !testsFirst) {
        emitTerminator(ir::kRepeat, {loop.opener, result});
        end.isReached = true;
    } else {
        emitTerminator(ir::kRepeat, {loop.opener});
    }
    finishConstruct(loop, end.isReached);
}

void Lowering::lowerSwitch(const Stmt& statement) {
    List<Value> operands;
    operands.push(arena_, lowerValue(statement.expr));
    operands.push(arena_, {});
    const Type selectorType = module_.getType(operands[0]);
    uint32_t caseCount = 0;
    for (const Stmt* each = statement.body; each != nullptr; each = each->next, ++caseCount) {
        if (each->isDefault) operands[1] = Value::literal(caseCount);
        if (each->labels == nullptr || each->isDefault) continue;
        for (const ConstId label : *each->labels) {
            operands.push(arena_, constants_.getFromInteger(selectorType, constants_.getInteger(label)));
            operands.push(arena_, Value::literal(caseCount));
        }
    }
    const bool hasDefault = static_cast<bool>(operands[1]);
    if (!hasDefault) operands[1] = Value::literal(caseCount);

    const OpenConstruct construct = openConstruct(ir::kSwitch, statement.hint, operands.span());
    JumpTarget end{construct.opener};
    JumpTarget next{construct.opener};
    JumpTarget* const outerBreak = std::exchange(breakTarget_, &end);
    for (const Stmt* each = statement.body; each != nullptr; each = each->next) {
        startRegion(ir::kCase);
        lowerStatements(each->body);
        emitJump(each->next != nullptr ? ir::kFallthrough : ir::kBreak, each->next != nullptr ? next : end);
    }
    if (!hasDefault) {
        startRegion(ir::kCase);
        emitJump(ir::kBreak, end);
    }
    breakTarget_ = outerBreak;
    finishConstruct(construct, end.isReached);
}

}  // namespace shadercook
