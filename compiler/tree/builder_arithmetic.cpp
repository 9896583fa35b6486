// Builder: operators and conversions.
#include <algorithm>

#include "base/limits.h"
#include "tree/builder.h"
#include "tree/node_traits.h"

namespace shadercook {

namespace {

// A row for each BinaryOp, and a column for each ScalarClass.
constexpr Opcode kBinaryOpcodes[][4] = {
    {spv::OpFAdd, spv::OpIAdd, spv::OpIAdd},
    {spv::OpFSub, spv::OpISub, spv::OpISub},
    {spv::OpFMul, spv::OpIMul, spv::OpIMul},
    {spv::OpFDiv, spv::OpSDiv, spv::OpUDiv},
    {spv::OpFRem, spv::OpSRem, spv::OpUMod},
    {spv::OpNop, spv::OpShiftLeftLogical, spv::OpShiftLeftLogical},
    {spv::OpNop, spv::OpShiftRightArithmetic, spv::OpShiftRightLogical},
    {spv::OpNop, spv::OpBitwiseAnd, spv::OpBitwiseAnd, spv::OpLogicalAnd},
    {spv::OpNop, spv::OpBitwiseOr, spv::OpBitwiseOr, spv::OpLogicalOr},
    {spv::OpNop, spv::OpBitwiseXor, spv::OpBitwiseXor, spv::OpLogicalNotEqual},
    {spv::OpFOrdLessThan, spv::OpSLessThan, spv::OpULessThan},
    {spv::OpFOrdGreaterThan, spv::OpSGreaterThan, spv::OpUGreaterThan},
    {spv::OpFOrdLessThanEqual, spv::OpSLessThanEqual, spv::OpULessThanEqual},
    {spv::OpFOrdGreaterThanEqual, spv::OpSGreaterThanEqual, spv::OpUGreaterThanEqual},
    {spv::OpFOrdEqual, spv::OpIEqual, spv::OpIEqual, spv::OpLogicalEqual},
    {spv::OpFUnordNotEqual, spv::OpINotEqual, spv::OpINotEqual, spv::OpLogicalNotEqual},
    {spv::OpFMod, spv::OpSMod, spv::OpUMod},
};

bool isNativeMatrix(Type type) { return isMultiColumnMatrix(type) && type.hasFloatComponents(); }

}  // namespace

Expr* Builder::applyPerColumn(Type type, Operands operands, FunctionRef<Expr*(Exprs)> perColumn) {
    return evaluateInOrder(operands, [&](Exprs operandValues) {
        const std::span<Expr*> columns = context_.arena.copy(operandValues);
        return generateComposite(type, [&](uint32_t column) {
            for (size_t i = 0; i < operandValues.size(); ++i) {
                if (operandValues[i]->type.isMatrix()) columns[i] = extractElement(operandValues[i], column);
            }
            return perColumn(columns);
        });
    });
}

Expr* Builder::createComponentwise(Opcode opcode, Type type, Operands operands) {
    if (!isMultiColumnMatrix(type)) return createInstruction(opcode, type, operands);
    return applyPerColumn(type, operands,
                          [&](Exprs columns) { return createInstruction(opcode, type.getColumnType(), columns); });
}

// Multiplies a floating-point vector or matrix by a scalar, in either operand order.
Expr* Builder::multiplyByScalar(Expr* left, Expr* right) {
    if (left->type.isScalar()) {
        if (!left->hasEffects() && !right->hasEffects()) return multiplyByScalar(right, left);
        return evaluateInOrder({left, right}, [&](Exprs pair) { return multiplyByScalar(pair[1], pair[0]); });
    }
    const bool isMatrix = isMultiColumnMatrix(left->type) || left->type.isCooperativeMatrix();
    const Opcode opcode = isMatrix ? spv::OpMatrixTimesScalar : spv::OpVectorTimesScalar;
    return createInstruction(opcode, left->type, {left, right});
}

Expr* Builder::createBinary(BinaryOp op, Expr* left, Expr* right) {
    const Scalar scalar = left->type.getScalar();
    const Type shape = left->type.isScalar() ? right->type.withScalar(scalar) : left->type;
    if (left->type.isScalar() != right->type.isScalar()) {
        if (op == BinaryOp::Multiply && isFloat(scalar) && shape.getComponentCount() != 1)
            return multiplyByScalar(left, right);
        Expr*& scalarOperand = left->type.isScalar() ? left : right;
        scalarOperand = splat(scalarOperand, isMultiColumnMatrix(shape) ? shape.getColumnType() : shape);
    }
    const bool compares = op >= BinaryOp::Less && op <= BinaryOp::NotEqual;
    const Opcode opcode = kBinaryOpcodes[static_cast<size_t>(op)][static_cast<size_t>(getScalarClass(scalar))];
    Expr* result = createComponentwise(opcode, compares ? shape.withScalar(Scalar::Bool) : shape, {left, right});
    if ((op == BinaryOp::ShiftLeft || op == BinaryOp::ShiftRight) && !result->isConstant())
        setPrecision(result, left->flags);
    return result;
}

Expr* Builder::createUnary(UnaryOp op, Expr* operand) {
    const Type type = operand->type;
    const Opcode negate = isFloat(type.getScalar()) ? spv::OpFNegate : spv::OpSNegate;
    const Opcode invert = type.getScalar() == Scalar::Bool ? spv::OpLogicalNot : spv::OpNot;
    return createComponentwise(op == UnaryOp::Negate ? negate : invert, type, {operand});
}

// Builds a balanced tree, to limit its depth.
Expr* Builder::combineTerms(BinaryOp op, uint32_t first, uint32_t end, FunctionRef<Expr*(uint32_t)> makeTerm) {
    if (end - first == 1) return makeTerm(first);
    const uint32_t middle = first + (end - first + 1) / 2;
    Expr* left = combineTerms(op, first, middle, makeTerm);
    return createBinary(op, left, combineTerms(op, middle, end, makeTerm));
}

Expr* Builder::createProduct(Expr* left, Expr* right) {
    const Type a = left->type;
    const Type b = right->type;
    if (!a.isMatrix() && !b.isMatrix()) return createDot(left, right);
    if (!b.isMatrix()) {
        if (isNativeMatrix(a)) return createInstruction(spv::OpMatrixTimesVector, a.getColumnType(), {left, right});
        return evaluateInOrder({left, right}, [&](Exprs pair) {
            return combineTerms(BinaryOp::Add, 0, a.getColumnCount(), [&](uint32_t i) {
                return createBinary(BinaryOp::Multiply, extractElement(pair[0], i), extractComponent(pair[1], i));
            });
        });
    }
    const Type type = a.isMatrix() ? Type::makeMatrix(a.getScalar(), b.getColumnCount(), a.getRowCount())
                                   : Type::makeVector(a.getScalar(), b.getColumnCount());
    if (isNativeMatrix(b) && (!a.isMatrix() || isNativeMatrix(a))) {
        return createInstruction(a.isMatrix() ? spv::OpMatrixTimesMatrix : spv::OpVectorTimesMatrix, type,
                                 {left, right});
    }
    return evaluateInOrder({left, right}, [&](Exprs pair) {
        return generateComposite(type, [&](uint32_t i) { return createProduct(pair[0], extractElement(pair[1], i)); });
    });
}

Expr* Builder::transpose(Expr* matrix) {
    const Type type =
        Type::makeMatrix(matrix->type.getScalar(), matrix->type.getRowCount(), matrix->type.getColumnCount());
    if (!isMultiColumnMatrix(type)) return makeRvalue(retype(matrix, type));
    if (type.hasFloatComponents()) return createInstruction(spv::OpTranspose, type, {matrix});
    matrix = evaluateOnce(matrix);
    return generateComposite(type, [&](uint32_t column) {
        return generateComposite(type.getColumnType(),
                                 [&](uint32_t row) { return extractElement(extractElement(matrix, row), column); });
    });
}

Expr* Builder::createDot(Expr* left, Expr* right) {
    const Type type = left->type;
    if (isFloat(type.getScalar()) && type.getComponentCount() != 1)
        return createInstruction(spv::OpDot, type.getScalar(), {left, right});
    Expr* products = createBinary(BinaryOp::Multiply, left, right);
    if (type.getComponentCount() > 1) products = evaluateOnce(products);
    return combineTerms(BinaryOp::Add, 0, type.getComponentCount(),
                        [&](uint32_t i) { return extractComponent(products, i); });
}

Expr* Builder::reduceBooleans(Opcode opcode, BinaryOp combiner, Expr* booleans) {
    const Type type = booleans->type;
    if (type.getComponentCount() == 1) return makeRvalue(retype(booleans, kBool));
    // OpSpecConstantOp has neither OpAll nor OpAny.
    if (type.isLongVector() || (!isMultiColumnMatrix(type) && !booleans->isSpecConstant()))
        return createInstruction(opcode, kBool, {booleans});
    booleans = evaluateOnce(booleans);
    return combineTerms(combiner, 0, context_.types.getElementCount(type),
                        [&](uint32_t i) { return reduceBooleans(opcode, combiner, extractElement(booleans, i)); });
}

Expr* Builder::createAll(Expr* booleans) { return reduceBooleans(spv::OpAll, BinaryOp::And, booleans); }

Expr* Builder::createAny(Expr* booleans) { return reduceBooleans(spv::OpAny, BinaryOp::Or, booleans); }

Expr* Builder::createEqual(Expr* left, Expr* right) {
    const Type type = left->type;
    if (type.isNumeric()) return createAll(createBinary(BinaryOp::Equal, left, right));
    if (type.isPointer()) {
        const Type address = Type::makeVector(Scalar::U32, 2);
        return createEqual(bitcast(left, address), bitcast(right, address));
    }
    const uint32_t scalars = context_.types.getScalarCount(type);
    checkFlattenedScalars(scalars, range_);
    return evaluateInOrder({left, right}, [&](Exprs pair) {
        if (scalars == 0 || context_.types.getElementCount(type) == 0) return createBool(true);
        return combineTerms(BinaryOp::And, 0, context_.types.getElementCount(type), [&](uint32_t i) {
            return createEqual(extractElement(pair[0], i), extractElement(pair[1], i));
        });
    });
}

Expr* Builder::createSelect(Expr* condition, Expr* ifTrue, Expr* ifFalse) {
    const Type type = ifTrue->type;
    if (!type.isNumeric() && !type.isLongVector()) {
        return evaluateInOrder({condition, ifTrue, ifFalse},
                               [&](Exprs all) { return createConditional(all[0], all[1], all[2]); });
    }
    // OpSelect takes a scalar condition with vector operands only from SPIR-V 1.4.
    if (condition->type.getComponentCount() == 1 && type.getComponentCount() != 1) {
        condition = splat(extractComponent(condition, 0), isMultiColumnMatrix(type) ? type.getColumnType() : type);
    }
    return createComponentwise(spv::OpSelect, type, {condition, ifTrue, ifFalse});
}

Expr* Builder::convertInteger(Expr* value, Type to) {
    const Scalar from = getCanonicalScalar(value->type.getScalar());
    const uint32_t bits = getBitWidth(getCanonicalScalar(to.getScalar()));
    const bool isSpecConstant = value->isSpecConstant() && to.isNumeric();
    if (bits == getBitWidth(from)) {
        // OpSpecConstantOp has no OpBitcast.
        if (isSpecConstant) return createComponentwise(spv::OpIAdd, to, {value, createZero(value->type)});
        return createComponentwise(spv::OpBitcast, to, {value});
    }
    if (isSigned(from) || bits < getBitWidth(from)) return createComponentwise(spv::OpSConvert, to, {value});
    // OpSpecConstantOp has no OpUConvert before SPIR-V 1.4.
    if (isSpecConstant && context_.options->target.spirvMinor < 4) {
        Expr* mask = createInteger((int64_t{1} << getBitWidth(from)) - 1, to);
        return createBinary(BinaryOp::And, createComponentwise(spv::OpSConvert, to, {value}), mask);
    }
    return convert(createComponentwise(spv::OpUConvert, to.withScalar(getIntegerScalar(bits, false)), {value}),
                   to.getScalar());
}

Expr* Builder::convert(Expr* value, Scalar to) {
    const Scalar from = value->type.getScalar();
    if (from == to) return value;
    const Type type = value->type.withScalar(to);
    if (value->isConstant() && type.isNumeric())
        return createConstant(context_.constants.convert(value->constant, type));

    // A selection between literals takes its type from its use, as a literal does.
    const bool isSelect = value->kind == ExprKind::Instruction && value->opcode == spv::OpSelect;
    if (isLiteral(from) && (isSelect || value->kind == ExprKind::Conditional)) {
        Expr* ifTrue = convert(value->getOperand(1), to);
        Expr* ifFalse = convert(value->getOperand(2), to);
        return isSelect ? createSelect(value->getOperand(0), ifTrue, ifFalse)
                        : createConditional(value->getOperand(0), ifTrue, ifFalse);
    }

    if (getCanonicalScalar(from) == getCanonicalScalar(to)) return makeRvalue(retype(value, type));
    if ((isMicroscaling(from) && !isFloat(to)) || (isMicroscaling(to) && !isFloat(from)))
        return convert(convert(value, Scalar::F32), to);
    if (to == Scalar::Bool) return createBinary(BinaryOp::NotEqual, value, createZero(value->type));
    if (from == Scalar::Bool)
        return createComponentwise(spv::OpSelect, type, {value, createInteger(1, type), createZero(type)});
    if (isInteger(from) && isInteger(to)) return convertInteger(value, type);
    const Opcode toFloat = isFloat(from) ? spv::OpFConvert : isSigned(from) ? spv::OpConvertSToF : spv::OpConvertUToF;
    const Opcode fromFloat = isSigned(to) ? spv::OpConvertFToS : spv::OpConvertFToU;
    return createComponentwise(isFloat(to) ? toFloat : fromFloat, type, {value});
}

Expr* Builder::bitcast(Expr* value, Type to) {
    if (value->type.isNumeric() && isLiteral(value->type.getScalar()))
        value = convert(value, getCanonicalScalar(value->type.getScalar()));
    if (context_.types.getCanonicalType(value->type) == context_.types.getCanonicalType(to))
        return makeRvalue(retype(value, to));
    return createComponentwise(spv::OpBitcast, to, {value});
}

Expr* Builder::splat(Expr* scalar, Type shape) {
    const Type type = shape.withScalar(scalar->type.getScalar());
    if (type.isExtended()) {
        if (scalar->isConstant() && context_.constants.isZero(scalar->constant)) return createZero(type);
        if (type.isCooperativeMatrix()) return construct(type, {scalar});
        if (context_.types.getExtendedInfo(type).getFixedLength() == 0)
            return createInstruction(newspv::OpCompositeConstructReplicateEXT, type, {scalar});
    } else if (scalar->isConstant()) {
        return createConstant(context_.constants.getSplat(type, context_.constants.getComponents(scalar->constant)[0]));
    }
    if (type.getComponentCount() == 1) return retype(scalar, type);
    Expr* element = evaluateOnce(type.isMatrix() ? splat(scalar, type.getColumnType()) : scalar);
    return generateComposite(type, [&](uint32_t) { return element; });
}

Expr* Builder::reshape(Expr* value, Type to) {
    if (to.isEnum()) return retype(reshape(value, to.getScalar()), to);
    const Type from = value->type;
    const Type shape = to.withScalar(from.getScalar());
    if (shape == from) return convert(value, to.getScalar());
    if (from.getComponentCount() == 1) return splat(convert(extractComponent(value, 0), to.getScalar()), to);

    if (to.getComponentCount() == 1) {
        value = retype(extractComponent(value, 0), shape);
    } else if (from.isVector() && to.isVector()) {
        value = createSlice(value, 0, to.getRowCount());
    } else if (from.isMatrix() && to.isMatrix() && from.getColumnCount() >= to.getColumnCount() &&
               from.getRowCount() >= to.getRowCount()) {
        Expr* matrix = evaluateOnce(value);
        value = generateComposite(
            shape, [&](uint32_t i) { return reshape(extractElement(matrix, i), shape.getColumnType()); });
    } else if (getCanonicalNumeric(from) == getCanonicalNumeric(shape)) {
        value = retype(value, shape);
    } else {
        List<Expr*> leaves;
        flatten(value, leaves);
        Exprs remaining = leaves.span();
        value = unflatten(shape, remaining);
    }
    return convert(value, to.getScalar());
}

}  // namespace shadercook
