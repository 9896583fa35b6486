// Lowers lvalues, and the loads and stores that convert between a value and its stored type.
#include "ir/stored_types.h"
#include "lower/lowering.h"
#include "tree/node_traits.h"

namespace shadercook {

using ir::Value;

bool Lowering::isInMemory(const Expr* expr) {
    while (isSubobjectAccess(expr)) expr = expr->getOperand(0);
    if (expr->kind == ExprKind::Variable) return getBinding(*expr->variable).isPointer;
    // A NonUniform buffer or array of resources cannot be loaded whole.
    if (expr->kind == ExprKind::NonUniform) return !expr->type.isNumeric() && isInMemory(expr->getOperand(0));
    return expr->kind == ExprKind::Dereference;
}

// Spills an rvalue to a temporary.
Lowering::Lvalue Lowering::lowerLvalue(const Expr* expr) {
    const size_t start = chain_.size();
    Lvalue result = beginAccessChain(expr);
    if (result.isInFlatArray) {
        context_.diags.error(
            expr->range,
            "multidimensional array of resources must be indexed in every dimension, but this has type '{}'",
            context_.getTypeName(expr->type));
        throw FatalError{};
    }
    if (chain_.size() > start + 1) {
        result.pointer = addInstruction(spv::OpAccessChain, types_.getPointer(result.type, result.storage),
                                        chain_.span().subspan(start));
    }
    while (chain_.size() > start) chain_.pop();
    return result;
}

// Pushes the base pointer and the indices on chain_.
Lowering::Lvalue Lowering::beginAccessChain(const Expr* expr) {
    if (isSubobjectAccess(expr)) {
        Lvalue result = beginAccessChain(expr->getOperand(0));
        extendAccessChain(result, expr);
        return result;
    }
    Lvalue result;
    if (expr->kind == ExprKind::Dereference) {
        result.pointer = lowerValue(expr->getOperand(0));
        if (expr->number != 0) {
            result.pointer = addInstruction(ir::kAligned, module_.getType(result.pointer),
                                            {result.pointer, Value::literal(expr->number)});
        }
    } else if (!isInMemory(expr)) {
        result.pointer = spillValue(lowerValue(expr));
    } else if (expr->kind == ExprKind::NonUniform) {
        result.pointer = markNonUniform(lowerAddress(expr->getOperand(0)));
    } else {
        result.pointer = getBinding(*expr->variable).value;
        result.qualifiers = program_.resolve(*expr->variable).qualifiers.flags;
    }
    const PointerInfo target = module_.getPointerInfo(result.pointer);
    result.type = target.pointee;
    result.storage = target.storage;
    chain_.push(arena_, result.pointer);
    if (expr->kind == ExprKind::Variable && result.type.isArray() && isFlattened(program_.resolve(*expr->variable))) {
        result.type = types_.replaceElement(program_.resolve(*expr->variable).type, types_.getElementType(result.type));
        result.isInFlatArray = true;
        chain_.push(arena_, getIntConstant(0));
    }
    return result;
}

void Lowering::extendAccessChain(Lvalue& lvalue, const Expr* access) {
    if (access->kind == ExprKind::Member) {
        const Member& member = types_.getMembers(lvalue.type)[access->number];
        chain_.push(arena_, getIntConstant(access->number));
        lvalue.qualifiers.add(member.qualifiers.flags);
        module_.hasAccessQualifiers |= member.qualifiers.flags.has(kAccessQualifiers);
        lvalue.type = member.type;
    } else if (access->kind == ExprKind::Swizzle) {
        Swizzle lanes = access->swizzle;
        const uint32_t count = access->type.getComponentCount();
        for (uint32_t i = 0; i < count && lvalue.laneCount != 0; ++i)
            lanes.components[i] = lvalue.swizzle.components[lanes.components[i]];
        lvalue.swizzle = lanes;
        lvalue.laneCount = count;
    } else if (access->kind == ExprKind::Index) {
        Value index = lowerValue(access->getOperand(1));
        if (lvalue.laneCount != 0 && index.isConstant()) {
            index = getIntConstant(
                lvalue.swizzle.components[constants_.getComponents(index.constant())[0] % lvalue.laneCount]);
        } else if (lvalue.laneCount != 0) {
            const auto& lanes = lvalue.swizzle.components;
            const std::array<uint64_t, 4> components{lanes[0], lanes[1], lanes[2], lanes[3]};
            const ConstId table = constants_.getNumeric(Type::makeVector(Scalar::I32, 4), components);
            index = addInstruction(spv::OpVectorExtractDynamic, kInt, {table, index});
        }
        if (lvalue.isInFlatArray) {
            chain_.back() = flattenIndex(chain_.back(), types_.getElementCount(lvalue.type), index);
        } else {
            chain_.push(arena_, normalizeIndex(index));
        }
        lvalue.laneCount = 0;
        lvalue.type = types_.getElementType(lvalue.type);
        lvalue.isInFlatArray = lvalue.isInFlatArray && lvalue.type.isArray();
    }
}

Value Lowering::flattenIndex(Value outer, uint32_t length, Value inner) {
    const auto cached = [&](Value index) { return static_cast<uint32_t>(constants_.getInteger(index.constant())); };
    if (outer.isConstant() && inner.isConstant())
        return normalizeIndex(getIntConstant(cached(outer) * length + cached(inner)));
    if (getBitWidth(module_.getType(inner).getScalar()) != 32) inner = addInstruction(spv::OpSConvert, kInt, {inner});
    if (outer == getIntConstant(0)) return inner;
    return addInstruction(spv::OpIAdd, kInt,
                          {addInstruction(spv::OpIMul, kInt, {outer, getIntConstant(length)}), inner});
}

Value Lowering::spillValue(Value operand) {
    return operand.isConstant() ? module_.getConstantTable(operand.constant()) : copyToLocal(operand);
}

Value Lowering::copyToLocal(Value operand) {
    const Value copy = addVariable(nullptr, module_.getType(operand));
    addInstruction(ir::kDeclare, kVoid, {copy});
    addInstruction(spv::OpStore, kVoid, {copy, operand});
    return copy;
}

Value Lowering::lowerAddress(const Expr* expr) {
    const Lvalue lvalue = lowerLvalue(expr);
    return lvalue.laneCount == 0 ? lvalue.pointer : spillValue(emitLoad(lvalue, expr));
}

Value Lowering::emitLoad(const Lvalue& lvalue, const Expr* expr) {
    if (lvalue.type.getKind() == TypeKind::RayQuery) return lvalue.pointer;
    if (lvalue.storage == spv::StorageClassOutput) {
        if (const std::optional<Lvalue> mirror = findMirror(lvalue, true)) return emitLoad(*mirror, expr);
    }
    const bool isRelaxed = expr->flags.has(ExprFlag::Relaxed);
    Value result =
        addInstruction(spv::OpLoad, lvalue.type, {lvalue.pointer}, isRelaxed ? ir::InstFlag::Relaxed : ir::InstFlags{});
    if (lvalue.laneCount != 0) {
        result = convertLayout(result, Type::makeVector(shadercook::getCanonicalScalar(expr->type.getScalar()),
                                                        types_.getElementCount(lvalue.type)));
        result = emitShuffle(expr, result, lvalue.swizzle);
    } else if (!expr->type.isAggregate() || !types_.getProperties(expr->type).has(TypeProperty::Unsized)) {
        result = convertLayout(result, getCanonicalType(expr->type));
    }
    // A global resource's own qualifiers are found by tracing its pointer.
    const bool isGlobalResource =
        lvalue.storage == spv::StorageClassUniformConstant && module_.getRoot(lvalue.pointer).isGlobal();
    return applyQualifiers(result, isGlobalResource ? lvalue.qualifiers & Qualifier::NonUniform : lvalue.qualifiers);
}

void Lowering::emitStore(const Lvalue& lvalue, Value operand) {
    if (lvalue.storage == spv::StorageClassOutput) {
        if (const std::optional<Lvalue> mirror = findMirror(lvalue, false)) emitStore(*mirror, operand);
    }
    recordPreciseValue(operand, lvalue.qualifiers);
    if (lvalue.qualifiers.has(Qualifier::NonUniform)) operand = markNonUniform(operand);
    if (lvalue.laneCount != 0) return emitSwizzledStore(lvalue, operand);
    if (lvalue.type.getKind() == TypeKind::RayQuery) {
        context_.diags.error(getLoc(), "cannot copy a value of type '{}'", context_.getTypeName(lvalue.type));
        return;
    }
    addInstruction(spv::OpStore, kVoid, {lvalue.pointer, convertLayout(operand, lvalue.type)});
}

void Lowering::emitSwizzledStore(const Lvalue& lvalue, Value operand) {
    operand = convertLayout(operand, Type::makeVector(lvalue.type.getScalar(), lvalue.laneCount));
    const uint32_t size = lvalue.type.getRowCount();
    const bool isWhole = lvalue.laneCount == size;
    if (isWhole || lvalue.storage == spv::StorageClassFunction || lvalue.storage == spv::StorageClassPrivate) {
        const std::span<Value> operands = arena_.allocateArray<Value>(2 + size);
        operands[0] = isWhole ? operand : addInstruction(spv::OpLoad, lvalue.type, {lvalue.pointer});
        operands[1] = operand;
        for (uint32_t lane = 0; lane < size; ++lane) operands[2 + lane] = Value::literal(lane);
        for (uint32_t i = 0; i < lvalue.laneCount; ++i)
            operands[2 + lvalue.swizzle.components[i]] = Value::literal(size + i);
        addInstruction(spv::OpStore, kVoid,
                       {lvalue.pointer, adoptInstruction(spv::OpVectorShuffle, lvalue.type, operands)});
        return;
    }
    // Another invocation may be writing the other components.
    const Type scalar = lvalue.type.getScalar();
    for (uint32_t i = 0; i < lvalue.laneCount; ++i) {
        const Value pointer = addInstruction(spv::OpAccessChain, types_.getPointer(scalar, lvalue.storage),
                                             {lvalue.pointer, getIntConstant(lvalue.swizzle.components[i])});
        addInstruction(spv::OpStore, kVoid,
                       {pointer, addInstruction(spv::OpCompositeExtract, scalar, {operand, Value::literal(i)})});
    }
}

}  // namespace shadercook
