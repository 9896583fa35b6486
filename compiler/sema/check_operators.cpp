// Type-checks the built-in operators, and builds their nodes.
#include <algorithm>

#include "sema/sema.h"

namespace shadercook::sema {

namespace {

constexpr int getTokenDistance(TokenKind from, TokenKind to) { return static_cast<int>(to) - static_cast<int>(from); }

// TokenKind and BinaryOp list the operators in the same order.
constexpr BinaryOp getBinaryOp(TokenKind op) {
    if (op <= TokenKind::Caret) return static_cast<BinaryOp>(getTokenDistance(TokenKind::Plus, op));
    return static_cast<BinaryOp>(static_cast<int>(BinaryOp::Less) + getTokenDistance(TokenKind::Less, op));
}
static_assert(getBinaryOp(TokenKind::Caret) == BinaryOp::Xor &&
              getBinaryOp(TokenKind::BangEqual) == BinaryOp::NotEqual);

constexpr TokenKind getCompoundOperator(TokenKind op) {
    return static_cast<TokenKind>(static_cast<int>(TokenKind::Plus) + getTokenDistance(TokenKind::PlusEqual, op));
}

Expr* reportInvalidOperands(Sema& sema, TokenKind op, const Expr* left, const Expr* right, std::string_view reason) {
    sema.diags.error(sema.builder.getRange(), "'{}' cannot be applied to '{}' and '{}': {}", getTokenSpelling(op),
                     sema.getTypeName(left->type), sema.getTypeName(right->type), reason);
    return sema.builder.createError();
}

// HLSL's long vectors and cooperative matrices are inline SPIR-V types, which have no operators.
bool isArithmeticOperand(const Sema& sema, Type type) {
    return type.isNumeric() || (type.hasComponents() && !sema.rules.componentwiseOperators);
}

Expr* convertOperand(Sema& sema, Expr* value, Type to) {
    if (value->type == to) return value;
    const SourceRange range = sema.builder.getRange();
    value = sema.convertImplicitly(value, to);
    sema.builder.at(range);
    return value;
}

// The shape to which both operands of a component-wise operator convert, with the scalar kind of `a`.
std::optional<Type> getCommonShape(Type a, Type b, bool truncates) {
    b = b.withScalar(a.getScalar());
    if (a == b || b.isScalar()) return a;
    if (a.isScalar()) return b;
    if (!truncates) return std::nullopt;
    if (a.getComponentCount() == 1 || b.getComponentCount() == 1) return b.getComponentCount() == 1 ? a : b;
    if (a.isVector() && b.isVector()) return a.getRowCount() < b.getRowCount() ? a : b;
    if (a.isMatrix() && b.isMatrix()) {
        if (a.getColumnCount() <= b.getColumnCount() && a.getRowCount() <= b.getRowCount()) return a;
        if (b.getColumnCount() <= a.getColumnCount() && b.getRowCount() <= a.getRowCount()) return b;
        return std::nullopt;
    }
    const bool isLine = !getCanonicalNumeric(a.isMatrix() ? a : b).isMatrix();
    if (isLine || a.getComponentCount() == b.getComponentCount())
        return a.getComponentCount() <= b.getComponentCount() ? a : b;
    return std::nullopt;
}

// A scalar is not splat, because multiplying by a scalar is one instruction.
Expr* convertToShape(Sema& sema, Expr* value, Type shape, Scalar scalar) {
    return convertOperand(sema, value, value->type.isScalar() ? Type(scalar) : shape.withScalar(scalar));
}

// The common type of the operands of ==, != and ?:.
std::optional<Type> getCommonType(Sema& sema, Type a, Type b) {
    if (a == b) return a;
    if (a.isNumeric() && b.isNumeric()) {
        const bool componentwise = sema.rules.componentwiseOperators;
        const auto scalar =
            a.getScalar() == b.getScalar() ? a.getScalar() : sema.getCommonScalar(a.getScalar(), b.getScalar());
        const std::optional<Type> shape = getCommonShape(a, b, componentwise);
        if (!scalar || !shape || (!componentwise && a.withScalar(b.getScalar()) != b)) return std::nullopt;
        return shape->withScalar(*scalar);
    }
    if (sema.getConversionCost(b, a) != kNoConversion) return a;
    if (sema.getConversionCost(a, b) != kNoConversion) return b;
    return std::nullopt;
}

Expr* checkLogicalOperator(Sema& sema, TokenKind op, Expr* left, Expr* right) {
    Builder& builder = sema.builder;
    const SourceRange range = builder.getRange();
    const BinaryOp operation = op == TokenKind::AmpAmp     ? BinaryOp::And
                               : op == TokenKind::PipePipe ? BinaryOp::Or
                                                           : BinaryOp::Xor;
    if (!sema.rules.shortCircuits && left->type.isNumeric() && right->type.isNumeric()) {
        const std::optional<Type> shape = getCommonShape(left->type, right->type, true);
        if (!shape) return reportInvalidOperands(sema, op, left, right, "the operand shapes differ");
        left = convertToShape(sema, left, *shape, Scalar::Bool);
        return builder.createBinary(operation, left, convertToShape(sema, right, *shape, Scalar::Bool));
    }
    const auto isSingle = [](const Expr* value) {
        return !value->type.isNumeric() || value->type.getComponentCount() == 1;
    };
    if (!isSingle(left) || !isSingle(right)) {
        return reportInvalidOperands(sema, op, left, right,
                                     sema.rules.componentwiseOperators
                                         ? "expected scalar operands; use and() or or() for vectors"
                                         : "expected operands of type 'bool'");
    }
    left = sema.coerceToCondition(left);
    right = sema.coerceToCondition(right);
    builder.at(range);
    if (left->isError() || right->isError()) return builder.createError();
    if (operation == BinaryOp::Xor) return builder.createBinary(operation, left, right);
    return operation == BinaryOp::And ? builder.createConditional(left, right, builder.createBool(false))
                                      : builder.createConditional(left, builder.createBool(true), right);
}

Expr* checkEqualityOperator(Sema& sema, TokenKind op, Expr* left, Expr* right) {
    const std::optional<Type> type = getCommonType(sema, left->type, right->type);
    if (!type)
        return reportInvalidOperands(sema, op, left, right, "no implicit conversion exists between the operand types");
    if (type->isVoid() || type->getKind() == TypeKind::String ||
        sema.types.getProperties(*type).has({TypeProperty::Opaque, TypeProperty::Unsized, TypeProperty::Specialized})) {
        return reportInvalidOperands(sema, op, left, right, "values of this type cannot be compared");
    }
    left = convertOperand(sema, left, *type);
    right = convertOperand(sema, right, *type);
    Builder& builder = sema.builder;
    if (type->hasComponents()) {
        Expr* components = builder.createBinary(getBinaryOp(op), left, right);
        return op == TokenKind::EqualEqual ? builder.createAll(components) : builder.createAny(components);
    }
    Expr* isEqual = builder.createEqual(left, right);
    return op == TokenKind::EqualEqual ? isEqual : builder.createUnary(UnaryOp::Not, isEqual);
}

// HLSL promotes bool to int.
Scalar promoteScalar(const Sema& sema, Scalar scalar) {
    return scalar == Scalar::Bool && sema.rules.componentwiseOperators ? Scalar::I32 : scalar;
}

Expr* checkShiftOperator(Sema& sema, TokenKind op, Expr* left, Expr* right) {
    Scalar scalar = promoteScalar(sema, left->type.getScalar());
    Scalar countScalar = promoteScalar(sema, right->type.getScalar());
    if (!isInteger(scalar) || !isInteger(countScalar))
        return reportInvalidOperands(sema, op, left, right, "expected integer operands");
    const bool componentwise = sema.rules.componentwiseOperators;
    const std::optional<Type> shape = getCommonShape(left->type, right->type, componentwise);
    if (!shape || (!componentwise && left->type.isScalar() && !right->type.isScalar())) {
        return reportInvalidOperands(sema, op, left, right, "the operand shapes differ");
    }
    if (isLiteral(scalar) && !(isLiteral(countScalar) && right->isConstant())) {
        const bool isWide = left->isConstant() && sema.constants.getInteger(left->constant) > UINT32_MAX;
        scalar = isWide || getBitWidth(getCanonicalScalar(countScalar)) == 64
                     ? getIntegerScalar(64, isSigned(countScalar))
                     : getCanonicalScalar(countScalar);
        if (getBitWidth(scalar) < 32) scalar = Scalar::I32;
    }
    if (sema.rules.masksShifts) countScalar = scalar;
    left = convertToShape(sema, left, *shape, scalar);
    right = convertToShape(sema, right, *shape, countScalar);
    Builder& builder = sema.builder;
    if (sema.rules.masksShifts)
        right = builder.createBinary(BinaryOp::And, right, builder.createInteger(getBitWidth(scalar) - 1, scalar));
    return builder.createBinary(getBinaryOp(op), left, right);
}

Expr* checkMatrixProduct(Sema& sema, Expr* left, Expr* right, Scalar scalar) {
    const uint32_t width = left->type.isMatrix() ? left->type.getColumnCount() : left->type.getRowCount();
    if (width != right->type.getRowCount()) {
        return reportInvalidOperands(sema, TokenKind::Star, left, right,
                                     formatText("the left operand has {} columns, but the right operand has {} rows",
                                                width, right->type.getRowCount()));
    }
    left = convertOperand(sema, left, left->type.withScalar(scalar));
    return sema.builder.createProduct(left, convertOperand(sema, right, right->type.withScalar(scalar)));
}

Expr* checkArithmeticOperator(Sema& sema, TokenKind op, Expr* left, Expr* right) {
    const LanguageRules& rules = sema.rules;
    const Type a = left->type;
    const Type b = right->type;
    const auto common =
        a.getScalar() == b.getScalar() ? a.getScalar() : sema.getCommonScalar(a.getScalar(), b.getScalar());
    if (!common)
        return reportInvalidOperands(sema, op, left, right, "no implicit conversion exists between the operand types");

    BinaryOp operation = getBinaryOp(op);
    const bool isBitwise = operation >= BinaryOp::And && operation <= BinaryOp::Xor;
    const bool keepsBools = operation == BinaryOp::Equal || operation == BinaryOp::NotEqual;
    const Scalar scalar = keepsBools ? *common : promoteScalar(sema, *common);
    if (operation == BinaryOp::Remainder && !rules.remainderTakesDividendSign) operation = BinaryOp::Modulo;
    if ((isBitwise || operation == BinaryOp::Modulo) && !isInteger(scalar)) {
        return reportInvalidOperands(sema, op, left, right, "expected integer operands");
    }
    if (!rules.componentwiseOperators) {
        if (scalar == Scalar::Bool)
            return reportInvalidOperands(sema, op, left, right, "expected integer or floating-point operands");
        if (op >= TokenKind::Less && !(a.isScalar() && b.isScalar())) {
            return reportInvalidOperands(sema, op, left, right,
                                         "expected scalar operands; use a function such as lessThan() for vectors");
        }
        const bool isProduct =
            op == TokenKind::Star && (a.isMatrix() || b.isMatrix()) && !a.isScalar() && !b.isScalar();
        if (isProduct && a.isNumeric() && b.isNumeric()) {
            return checkMatrixProduct(sema, left, right, scalar);
        }
    }
    const std::optional<Type> shape = getCommonShape(a, b, rules.componentwiseOperators);
    if (!shape) return reportInvalidOperands(sema, op, left, right, "the operand shapes differ");
    left = convertToShape(sema, left, *shape, scalar);
    return sema.builder.createBinary(operation, left, convertToShape(sema, right, *shape, scalar));
}

}  // namespace

Expr* Sema::checkBinary(TokenKind op, Expr* left, Expr* right, SourceRange range) {
    builder.at(range);
    if (left->isError() || right->isError()) return builder.createError();
    if (op >= TokenKind::AmpAmp) return checkLogicalOperator(*this, op, left, right);
    checkRvalueUse(left);
    checkRvalueUse(right);
    if (op >= TokenKind::EqualEqual && !rules.componentwiseOperators)
        return checkEqualityOperator(*this, op, left, right);
    if (!isArithmeticOperand(*this, left->type) || !isArithmeticOperand(*this, right->type)) {
        return reportInvalidOperands(*this, op, left, right, "expected scalar, vector or matrix operands");
    }
    if (op == TokenKind::LessLess || op == TokenKind::GreaterGreater) return checkShiftOperator(*this, op, left, right);
    return checkArithmeticOperator(*this, op, left, right);
}

Expr* Sema::checkUnary(TokenKind op, Expr* operand, SourceRange range) {
    builder.at(range);
    if (operand->isError()) return operand;
    checkRvalueUse(operand);
    const Type type = operand->type;
    if (isArithmeticOperand(*this, type)) {
        const Scalar scalar = promoteScalar(*this, type.getScalar());
        if (op == TokenKind::Bang) {
            if (type == kBool || rules.componentwiseOperators)
                return builder.createUnary(UnaryOp::Not, builder.convert(operand, Scalar::Bool));
        } else if (op == TokenKind::Tilde ? isInteger(scalar) : scalar != Scalar::Bool) {
            operand = builder.convert(operand, scalar);
            if (op == TokenKind::Plus) return builder.makeRvalue(operand);
            return builder.createUnary(op == TokenKind::Minus ? UnaryOp::Negate : UnaryOp::Not, operand);
        }
    }
    diags.error(range, "'{}' cannot be applied to '{}'", getTokenSpelling(op), getTypeName(type));
    return builder.createError();
}

Expr* Sema::getAssignedLvalue(const Expr* expr) const {
    if (!rules.assignmentsAreLvalues || expr->type.isVoid()) return nullptr;
    if (expr->kind == ExprKind::Assign) return expr->getOperand(0)->hasEffects() ? nullptr : expr->getOperand(0);
    return expr->kind == ExprKind::Sequence ? getAssignedLvalue(expr->getOperands().back()) : nullptr;
}

Expr* Sema::checkIncrement(TokenKind op, bool isPrefix, Expr* lvalue, SourceRange range) {
    if (Expr* target = getAssignedLvalue(lvalue))
        return builder.createSequence({lvalue, checkIncrement(op, isPrefix, target, range)});
    builder.at(range);
    if (lvalue->isError() || !requireWritable(lvalue)) return builder.createError();
    const Scalar scalar = lvalue->type.getScalar();
    if (!isArithmeticOperand(*this, lvalue->type) || scalar == Scalar::Bool || isStorageFloat(scalar)) {
        diags.error(range, "'{}' cannot be applied to '{}'", getTokenSpelling(op), getTypeName(lvalue->type));
        return builder.createError();
    }
    checkRvalueUse(lvalue);
    List<Expr*> steps;
    lvalue = stabilizeLvalue(lvalue, steps);
    Expr* before = isPrefix ? lvalue : builder.evaluateOnce(lvalue);
    if (!isPrefix) steps.push(arena, before);
    const BinaryOp step = op == TokenKind::PlusPlus ? BinaryOp::Add : BinaryOp::Subtract;
    steps.push(arena, createStore(lvalue, builder.createBinary(step, before, builder.createInteger(1, scalar))));
    if (!isPrefix) steps.push(arena, before);
    return builder.createSequence(steps.span());
}

Expr* Sema::checkAssign(TokenKind op, Expr* lvalue, Expr* value, SourceRange range) {
    if (Expr* target = getAssignedLvalue(lvalue))
        return builder.createSequence({lvalue, checkAssign(op, target, value, range)});
    if (lvalue->isError() || value->isError() || !requireWritable(lvalue)) return builder.at(range).createError();
    if (lvalue->type.isAggregate() && types.getProperties(lvalue->type).has(TypeProperty::Unsized)) {
        diags.error(lvalue->range, "cannot assign to type '{}', which is or contains an unsized array",
                    getTypeName(lvalue->type));
        return builder.at(range).createError();
    }
    List<Expr*> steps;
    if (op != TokenKind::Equal) {
        lvalue = stabilizeLvalue(lvalue, steps);
        // The lvalue is loaded last, because the right operand may modify it.
        if (value->hasEffects()) steps.push(arena, value = builder.evaluateOnce(value));
        value = handleBinaryOperator(getCompoundOperator(op), lvalue, value, range);
    }
    value = coerce(value, lvalue->type, "in an assignment");
    builder.at(range);
    if (value->isError()) return value;
    Expr* assigned = createStore(lvalue, value);
    if (steps.empty()) return assigned;
    steps.push(arena, assigned);
    return builder.createSequence(steps.span());
}

Expr* Sema::checkConditional(Expr* condition, Expr* ifTrue, Expr* ifFalse, SourceRange range) {
    if (rules.truncatesVectorCondition && condition->type.isVector() && ifTrue->type.isScalar() &&
        ifFalse->type.isScalar())
        condition = coerce(condition, kBool, "in a condition");
    const bool byComponent =
        condition->type.isNumeric() && condition->type.getComponentCount() > 1 && rules.componentwiseOperators;
    if (byComponent && rules.shortCircuits) {
        diags.error(condition->range, "the condition of '?:' must be a scalar, not '{}'; use select() for vectors",
                    getTypeName(condition->type));
        return builder.at(range).createError();
    }
    if (!byComponent) condition = coerceToCondition(condition);
    builder.at(range);
    if (condition->isError() || ifTrue->isError() || ifFalse->isError()) return builder.createError();
    checkRvalueUse(ifTrue);
    checkRvalueUse(ifFalse);

    std::optional<Type> type = getCommonType(*this, ifTrue->type, ifFalse->type);
    if (type && byComponent) type = type->isNumeric() ? getCommonShape(*type, condition->type, true) : std::nullopt;
    if (!type || type->getKind() == TypeKind::String || types.getProperties(*type).has(TypeProperty::Unsized) ||
        (!rules.componentwiseOperators && types.getProperties(*type).has(TypeProperty::Opaque))) {
        diags.error(range, "invalid operand types for '?:': '{}' and '{}'", getTypeName(ifTrue->type),
                    getTypeName(ifFalse->type));
        return builder.createError();
    }
    if (byComponent) condition = convertOperand(*this, condition, type->withScalar(Scalar::Bool));
    ifTrue = convertOperand(*this, ifTrue, *type);
    ifFalse = convertOperand(*this, ifFalse, *type);
    return rules.shortCircuits || type->isVoid() ? builder.createConditional(condition, ifTrue, ifFalse)
                                                 : builder.createSelect(condition, ifTrue, ifFalse);
}

Expr* Sema::checkComma(Exprs operands, SourceRange range) {
    if (rules.commaIsConstant && std::ranges::all_of(operands, &Expr::isConstant)) return operands.back();
    return builder.at(range).createSequence(operands);
}

}  // namespace shadercook::sema
