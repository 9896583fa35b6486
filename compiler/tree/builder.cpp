// Builder: node allocation, leaves and evaluation order.
#include "tree/builder.h"

#include <algorithm>

#include "base/limits.h"
#include "tree/node_traits.h"
#include "types/fold.h"

namespace shadercook {

namespace {

// Whether speculating `expr` is safe and cheaper than a branch.
bool isCheapToSpeculate(const TypeTable& types, const Expr* expr) {
    constexpr uint32_t kMaxDepth = 4;
    if (expr->depth > kMaxDepth || expr->hasEffects()) return false;
    switch (expr->kind) {
    case ExprKind::Constant: return true;
    case ExprKind::Variable: {
        // A descriptor need not be bound on the path that does not use it.
        const spv::StorageClass storage = expr->variable->storage;
        return storage == spv::StorageClassFunction || storage == spv::StorageClassPrivate ||
               storage == spv::StorageClassInput || storage == spv::StorageClassPushConstant;
    }
    case ExprKind::Index:
        // Specialization may shorten an array, and leave a constant index out of range.
        return expr->getOperand(1)->isConstant() &&
               !types.getProperties(expr->getOperand(0)->type).has(TypeProperty::Specialized) &&
               isCheapToSpeculate(types, expr->getOperand(0));
    case ExprKind::Member:
    case ExprKind::Swizzle: return isCheapToSpeculate(types, expr->getOperand(0));
    case ExprKind::Instruction:
        return expr->opcode >= spv::OpAny && expr->opcode <= spv::OpFUnordGreaterThanEqual &&
               std::ranges::all_of(expr->getOperands(),
                                   [&](const Expr* operand) { return isCheapToSpeculate(types, operand); });
    default: return false;
    }
}

}  // namespace

Expr* Builder::createLeaf(ExprKind kind, Type type) {
    return context_.arena.create<Expr>(kind, derivePrecision(type, {}), Opcode{}, type, range_, 0U, 1U);
}

Expr* Builder::createNode(ExprKind kind, Type type, Operands operands) {
    void* const memory = context_.arena.allocate(sizeof(Expr) + operands.size_bytes());
    auto* slot = reinterpret_cast<Expr**>(static_cast<Expr*>(memory) + 1);
    ExprFlags inherited;
    uint32_t depth = 0;
    for (Expr* operand : operands) {
        *slot++ = operand;
        inherited.add(operand->flags);
        depth = std::max(depth, operand->depth);
    }
    if (depth >= limits::kMaxExpressionDepth)
        throw LimitExceeded{"levels in one expression", limits::kMaxExpressionDepth, range_};
    if (inherited.has(ExprFlag::RelaxedByType)) inherited.add(ExprFlag::HighPrecision);
    const ExprFlags flags = (inherited & ExprFlag::HasEffects) | derivePrecision(type, inherited);
    return new (memory) Expr{kind, flags, 0, type, range_, static_cast<uint32_t>(operands.size()), depth + 1};
}

Variable* Builder::createVariable(Name name, Type type, spv::StorageClass storage) {
    return context_.arena.create<Variable>(name, type, range_.first, context_.variableCount++, storage);
}

Function* Builder::createFunction(Name name, Type result) {
    return context_.arena.create<Function>(name, result, range_.first, context_.functionCount++);
}

Stmt* Builder::createStatement(StmtKind kind, Expr* expr) {
    auto* stmt = context_.arena.create<Stmt>();
    stmt->kind = kind;
    stmt->loc = range_.first;
    stmt->expr = expr;
    return stmt;
}

Expr* Builder::createTemporary(Type type) { return createVariableRef(createVariable(Name::None, type)); }

Expr* Builder::createError() { return createLeaf(ExprKind::Error, kErrorType); }

Expr* Builder::createConstant(ConstId value) {
    Expr* expr = createLeaf(ExprKind::Constant, context_.constants.getType(value));
    expr->constant = value;
    return expr;
}

Expr* Builder::createNumber(Type type, double value) {
    if (type.isExtended()) return splat(createNumber(type.getScalar(), value), type);
    return createConstant(context_.constants.getFromDouble(type, value));
}

Expr* Builder::createInteger(int64_t value, Type type) {
    if (type.isExtended()) return splat(createInteger(value, type.getScalar()), type);
    return createConstant(context_.constants.getFromInteger(type, value));
}

Expr* Builder::createLiteral(uint32_t word) {
    Expr* expr = createLeaf(ExprKind::Literal, kUint);
    expr->number = word;
    return expr;
}

Expr* Builder::createString(Name text) {
    Expr* expr = createLeaf(ExprKind::String, Type(TypeKind::String));
    expr->name = text;
    return expr;
}

Expr* Builder::createFunctionRef(Function* function) {
    Expr* expr = createLeaf(ExprKind::Function, kFunctionName);
    expr->function = function;
    return expr;
}

Expr* Builder::createVariableRef(Variable* variable) {
    variable->flags.add(VariableFlag::Used);
    const bool isSpecConstant = variable->flags.has(VariableFlag::SpecConstant);
    if (variable->flags.has(VariableFlag::Const) && !isSpecConstant && !variable->flags.has(VariableFlag::Parameter) &&
        variable->initializer != nullptr && variable->initializer->isConstant()) {
        return createConstant(variable->initializer->constant);
    }
    Expr* expr = createLeaf(ExprKind::Variable, variable->type);
    expr->variable = variable;
    expr->flags.add(isSpecConstant ? ExprFlag::SpecConstant : ExprFlag::Lvalue);
    setPrecision(expr, getPrecision(variable->qualifiers.flags));
    return expr;
}

Expr* Builder::createInstruction(Opcode opcode, Type type, Operands operands) {
    constexpr size_t kMaxFoldedOperands = 8;
    if (!operands.empty() && operands.size() <= kMaxFoldedOperands &&
        std::ranges::all_of(operands, &Expr::isConstant)) {
        std::array<ConstId, kMaxFoldedOperands> values;
        std::ranges::transform(operands, values.begin(), &Expr::constant);
        const ConstId folded = foldInstruction(context_.constants, opcode, type, {values.data(), operands.size()});
        if (folded != ConstId::None) return createConstant(folded);
    }
    Expr* expr = createNode(ExprKind::Instruction, type, operands);
    expr->opcode = opcode;
    if (areAllConstantOrSpec(operands) && isSpecConstantOp(opcode) && !type.isExtended())
        expr->flags.add(ExprFlag::SpecConstant);
    return expr;
}

Expr* Builder::createSideEffect(Opcode opcode, Type type, Operands operands) {
    Expr* expr = createNode(ExprKind::Instruction, type, operands);
    expr->opcode = opcode;
    expr->flags.add(ExprFlag::HasEffects);
    return expr;
}

Expr* Builder::createNonUniform(Expr* value) { return createNode(ExprKind::NonUniform, value->type, {value}); }

Expr* Builder::createAssign(Expr* lvalue, Expr* value) {
    if (Variable* root = getRootVariable(lvalue)) root->flags.add(VariableFlag::Written);
    Expr* expr = createNode(ExprKind::Assign, lvalue->type, {lvalue, value});
    expr->flags.add(ExprFlag::HasEffects);
    setPrecision(expr, lvalue->flags);
    return expr;
}

Expr* Builder::createConditional(Expr* condition, Expr* ifTrue, Expr* ifFalse) {
    if (condition->isConstant()) return makeRvalue(context_.constants.isZero(condition->constant) ? ifFalse : ifTrue);
    const auto isSpeculatable = [&](const Expr* value) {
        return value->isSpecConstant() || isCheapToSpeculate(context_.types, value);
    };
    if (ifTrue->type.isScalarOrVector() && isSpeculatable(ifTrue) && isSpeculatable(ifFalse)) {
        if (ifTrue->type == kBool && ifFalse->isConstant() && context_.constants.isZero(ifFalse->constant)) {
            return createBinary(BinaryOp::And, condition, ifTrue);
        }
        if (ifTrue->type == kBool && ifTrue->isConstant() && !context_.constants.isZero(ifTrue->constant)) {
            return createBinary(BinaryOp::Or, condition, ifFalse);
        }
        return createSelect(condition, ifTrue, ifFalse);
    }
    return createNode(ExprKind::Conditional, ifTrue->type, {condition, ifTrue, ifFalse});
}

Expr* Builder::createSequence(Operands steps) {
    if (steps.size() == 1) return steps[0];
    Expr* expr = createNode(ExprKind::Sequence, steps.back()->type, steps);
    setPrecision(expr, steps.back()->flags);
    return expr;
}

Expr* Builder::createVoidSequence(Operands steps) {
    return steps.size() == 1 && steps[0]->type.isVoid() ? steps[0] : createNode(ExprKind::Sequence, kVoid, steps);
}

Expr* Builder::createCall(Function* callee, Operands arguments) {
    Expr* expr = createNode(ExprKind::Call, callee->returnType, arguments);
    expr->function = callee;
    expr->flags.add(ExprFlag::HasEffects);
    setPrecision(expr, getPrecision(callee->resultFlags));
    return expr;
}

Expr* Builder::evaluateOnce(Expr* value) {
    if (value->isConstantOrSpec() || value->isError() || value->kind == ExprKind::Once ||
        value->kind == ExprKind::Literal || value->type.getKind() == TypeKind::String) {
        return value;
    }
    Expr* expr = createNode(ExprKind::Once, value->type, {value});
    expr->number = context_.onceCount++;
    expr->range = value->range;
    return expr;
}

Expr* Builder::stabilizeLvalue(Expr* lvalue, List<Expr*>& steps) {
    const auto hoist = [&](Expr* value) {
        value = evaluateOnce(value);
        if (value->kind == ExprKind::Once) steps.push(context_.arena, value);
        return value;
    };
    if (lvalue->kind == ExprKind::Variable) return lvalue;
    if (!lvalue->isLvalue() || (!isSubobjectAccess(lvalue) && lvalue->kind != ExprKind::Dereference))
        return hoist(lvalue);

    Expr* stable = clone(lvalue);
    auto* operands = reinterpret_cast<Expr**>(stable + 1);
    operands[0] = isSubobjectAccess(lvalue) ? stabilizeLvalue(operands[0], steps) : hoist(operands[0]);
    if (lvalue->kind == ExprKind::Index) operands[1] = hoist(operands[1]);
    return stable;
}

Expr* Builder::evaluateInOrder(Operands values, FunctionRef<Expr*(Exprs)> body) {
    List<Expr*> steps;
    const std::span<Expr*> evaluated = context_.arena.copy(values);
    for (Expr*& value : evaluated) {
        // A handle remains an lvalue, because an image atomic needs its address.
        if (context_.types.stripArrays(value->type).isOpaque()) {
            value = stabilizeLvalue(value, steps);
        } else if (value = evaluateOnce(value); value->kind == ExprKind::Once) {
            steps.push(context_.arena, value);
        }
    }
    Expr* result = body(evaluated);
    if (steps.empty()) return result;
    steps.push(context_.arena, result);
    return createSequence(steps.span());
}

Expr* Builder::makeRvalue(Expr* expr) {
    if (!expr->isLvalue()) return expr;
    Expr* value = clone(expr);
    value->flags.add(ExprFlag::NotAssignable);
    return value;
}

Expr* Builder::clone(const Expr* expr) {
    auto* copy = new (context_.arena.allocate(sizeof(Expr) + expr->getOperands().size_bytes())) Expr(*expr);
    std::ranges::copy(expr->getOperands(), reinterpret_cast<Expr**>(copy + 1));
    return copy;
}

ConstId Builder::evaluateDefault(const Expr* expr) {
    if (expr->isConstant()) return expr->constant;
    if (!expr->isSpecConstant()) return ConstId::None;
    if (expr->kind == ExprKind::Variable) {
        Variable* variable = expr->variable;
        if (variable->specDefault == ConstId::None) variable->specDefault = evaluateDefault(variable->initializer);
        return variable->specDefault;
    }

    ConstantPool& constants = context_.constants;
    if (isMatrixLength(expr->opcode)) return constants.getSplat(kUint, 1);  // The real length is device-dependent.
    const std::span<ConstId> values = context_.arena.allocateArray<ConstId>(expr->operandCount);
    for (size_t i = 0; i < values.size(); ++i) {
        values[i] = evaluateDefault(expr->getOperand(i));
        if (values[i] == ConstId::None) return ConstId::None;
    }
    switch (expr->kind) {
    case ExprKind::Member: return constants.getElement(values[0], expr->number);
    case ExprKind::Index:
        return constants.getElement(values[0], static_cast<uint32_t>(constants.getInteger(values[1])));
    case ExprKind::Swizzle:
        return createSwizzle(createConstant(values[0]), {expr->swizzle.components.data(), expr->type.getRowCount()})
            ->constant;
    case ExprKind::Retype: return constants.convert(values[0], expr->type);
    case ExprKind::Construct: return constants.getComposite(expr->type, values);
    case ExprKind::Instruction: return foldInstruction(constants, expr->opcode, expr->type, values);
    default: return ConstId::None;
    }
}

}  // namespace shadercook
