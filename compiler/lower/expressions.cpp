// Lowers rvalue expressions. Each value has the canonical type of its expression.
#include "ir/image_operands.h"
#include "ir/memory_access.h"
#include "ir/stored_types.h"
#include "lower/lowering.h"

namespace shadercook {

using ir::OpenConstruct;
using ir::Value;

Value Lowering::lowerValue(const Expr* expr) {
    if (expr->isConstant()) return lowerConstant(expr->constant);
    if (!expr->isSpecConstant() || isInSpecConstant_) return lowerExpression(expr);
    isInSpecConstant_ = true;
    const Value result = lowerExpression(expr);
    isInSpecConstant_ = false;
    return result;
}

Value Lowering::lowerExpression(const Expr* expr) {
    switch (expr->kind) {
    case ExprKind::Variable: {
        const Binding binding = getBinding(*expr->variable);
        if (binding.isPointer) return emitLoad(lowerLvalue(expr), expr);
        return applyQualifiers(binding.value, expr->variable->qualifiers.flags);
    }
    case ExprKind::Member:
    case ExprKind::Index:
    case ExprKind::Swizzle: return isInMemory(expr) ? emitLoad(lowerLvalue(expr), expr) : lowerExtract(expr);
    case ExprKind::Retype: return lowerValue(expr->getOperand(0));
    case ExprKind::Dereference: return emitLoad(lowerLvalue(expr), expr);
    case ExprKind::AddressOf: return lowerAddress(expr->getOperand(0));
    case ExprKind::Instruction: return lowerInstruction(expr);
    case ExprKind::Literal: return Value::literal(expr->number);
    case ExprKind::String:
        return addInstruction(ir::kString, Type(TypeKind::String), {Value::literal(static_cast<uint32_t>(expr->name))});
    case ExprKind::Construct: {
        const std::span<Value> parts = lowerValues(expr->getOperands());
        const Type type = getVariableType(expr->type);
        if (parts.size() == 1 && module_.getType(parts[0]) == type) return parts[0];
        if (type.isAggregate() && !isInSpecConstant_) {
            for (uint32_t i = 0; i < parts.size(); ++i) {
                parts[i] = convertLayout(parts[i], types_.getElementType(type, i));
                if (type.isStruct()) recordPreciseValue(parts[i], types_.getMembers(type)[i].qualifiers.flags);
            }
        }
        return emitOperation(spv::OpCompositeConstruct, expr, parts);
    }
    case ExprKind::Assign: {
        const Lvalue target = lowerLvalue(expr->getOperand(0));
        const Value result = lowerValue(expr->getOperand(1));
        emitStore(target, result);
        return result;
    }
    case ExprKind::Conditional: return lowerConditional(expr);
    case ExprKind::Sequence: {
        Value last;
        for (const Expr* step : expr->getOperands()) last = lowerValue(step);
        return last;
    }
    case ExprKind::Once: return lowerOnce(expr);
    case ExprKind::Call: return lowerCall(expr);
    case ExprKind::Function:
        return addInstruction(ir::kFunction, expr->type,
                              {Value::literal(functionIndices_[program_.resolve(*expr->function).id])});
    case ExprKind::ArrayLength: return lowerArrayLength(expr);
    case ExprKind::NonUniform: return markNonUniform(lowerValue(expr->getOperand(0)));
    default: assert(!"errors never reach lowering"); return {};
    }
}

Value Lowering::lowerConstant(ConstId id) {
    const Type type = constants_.getType(id);
    const Type canonicalType = getCanonicalType(type);
    return type == canonicalType ? id : constants_.convert(id, canonicalType);
}

Value Lowering::lowerValueAs(const Expr* expr, Type type) { return convertLayout(lowerValue(expr), type); }

Value Lowering::convertLayout(Value operand, Type type) {
    const Type from = module_.getType(operand);
    // An image keeps its format, even as the argument of a parameter that has none.
    const bool keepsType = from == type || from.isPointer() || types_.stripArrays(from).isImage();
    return keepsType ? operand : addInstruction(ir::kRelayout, type, {operand});
}

std::span<Value> Lowering::lowerValues(Exprs exprs) {
    const std::span<Value> results = arena_.allocateArray<Value>(exprs.size());
    for (size_t i = 0; i < exprs.size(); ++i) results[i] = lowerValue(exprs[i]);
    return results;
}

Value Lowering::emitOperation(Opcode op, const Expr* expr, std::span<Value> operands) {
    const Type type = getCanonicalType(expr->type);
    if (isInSpecConstant_) return emitSpecOperation(op, type, operands);
    ir::InstFlags flags;
    if (expr->flags.has(ExprFlag::Relaxed)) flags.add(ir::InstFlag::Relaxed);
    if (expr->flags.has(ExprFlag::NoContraction)) flags.add(ir::InstFlag::Precise);
    return adoptInstruction(op, type, operands, flags);
}

// Uses only the operations that OpSpecConstantOp and OpSpecConstantComposite allow.
Value Lowering::emitSpecOperation(Opcode op, Type type, ir::Values operands) {
    if (op == spv::OpBitcast) return module_.addSpec(spv::OpIAdd, type, {operands[0], constants_.getZero(type)});
    if (op == spv::OpSelect && type.isVector() && module_.getType(operands[0]).isScalar()) {
        const std::array<Value, 4> lanes{operands[0], operands[0], operands[0], operands[0]};
        const Value condition = module_.addSpec(spv::OpCompositeConstruct, type.withScalar(Scalar::Bool),
                                                {lanes.data(), type.getRowCount()});
        return module_.addSpec(op, type, {condition, operands[1], operands[2]});
    }
    if (op != spv::OpCompositeConstruct || !type.isVector()) return module_.addSpec(op, type, operands);
    List<Value> scalars;
    for (const Value operand : operands) {
        const uint32_t count = module_.getType(operand).getRowCount();
        for (uint32_t lane = 0; lane < count; ++lane) {
            scalars.push(arena_, count == 1 ? operand
                                            : module_.addSpec(spv::OpCompositeExtract, type.getScalar(),
                                                              {operand, Value::literal(lane)}));
        }
    }
    return module_.addSpec(op, type, scalars.span());
}

// Nests the terminator in an `if (true)`, because the rest of the expression needs a block.
Value Lowering::emitNestedTerminator(Opcode op, std::span<Value> operands) {
    const OpenConstruct always = openConstruct(ir::kIf, ControlHint::None, {constants_.getSplat(kBool, 1)});
    adoptInstruction(op, kVoid, operands);
    addMarker(ir::kElse);
    addInstruction(ir::kBreak, kVoid, {always.opener});
    closeConstruct(always);
    return {};
}

// The first operand is the Name of the instruction set. Each literal word is two operands: its low and high halves.
Value Lowering::lowerInlineInstruction(const Expr* expr) {
    const Name set = expr->getOperand(0)->name;
    const auto op = static_cast<Opcode>(expr->getOperand(1)->number);
    if (set == Name::None && !ir::isJump(op) && ir::getOpcodeInfo(op).effects.kind == ir::EffectClass::Terminator) {
        return emitNestedTerminator(op, lowerValues(expr->getOperands().subspan(2)));
    }
    List<Value> operands;
    operands.push(arena_, Value::literal(static_cast<uint32_t>(set)));
    for (const Expr* operand : expr->getOperands().subspan(1)) {
        const bool isLiteral = operand->kind == ExprKind::Literal;
        operands.push(arena_, isLiteral ? Value::literal(operand->number & UINT16_MAX) : lowerValue(operand));
        if (isLiteral) operands.push(arena_, Value::literal(operand->number >> 16));
    }
    return emitOperation(kOpInline, expr, operands.span());
}

Value Lowering::lowerInstruction(const Expr* expr) {
    if (expr->opcode == kOpInline) return lowerInlineInstruction(expr);
    const std::span<Value> operands = lowerValues(expr->getOperands());
    const ir::OpcodeInfo& info = ir::getOpcodeInfo(expr->opcode);
    if (info.effects.kind == ir::EffectClass::Terminator) return emitNestedTerminator(expr->opcode, operands);
    if (info.imageOperands != 0 && info.imageOperands < operands.size()) {
        if (ir::updateImageOffsetMask(operands.subspan(info.imageOperands)) == ir::ImageOffset::Variable &&
            !ir::isGather(expr->opcode)) {
            module_.needsLegalization = true;  // Inlining or unrolling may make it constant.
        }
    }
    if (context_.options->invertY) invertPositionYBefore(expr->opcode);
    if (expr->opcode == spv::OpSelect) getVariableType(expr->type);
    if (ir::isInterpolation(expr->opcode) && module_.getPointerInfo(operands[0]).storage != spv::StorageClassInput) {
        module_.needsLegalization = true;
    }
    return emitOperation(context_.options->nanClamp ? ir::getNanIgnoringOpcode(expr->opcode) : expr->opcode, expr,
                         operands);
}

// Extracts a member, element or swizzle from an SSA value.
Value Lowering::lowerExtract(const Expr* expr) {
    const Expr* whole = expr->getOperand(0);
    if (expr->kind == ExprKind::Swizzle) return emitShuffle(expr, lowerValue(whole), expr->swizzle);
    uint64_t position = expr->number;
    if (expr->kind == ExprKind::Index) {
        const Expr* index = expr->getOperand(1);
        if (!index->isConstant()) {
            if (!getCanonicalType(whole->type).isVector()) return emitLoad(lowerLvalue(expr), expr);
            return emitOperation(spv::OpVectorExtractDynamic, expr, lowerValues(expr->getOperands()));
        }
        position = static_cast<uint64_t>(constants_.getInteger(index->constant));
    }
    const Value composite = lowerValue(whole);
    const Type type = module_.getType(composite);
    if (position >= types_.getElementCount(type)) return Value::undefined(getCanonicalType(expr->type));
    const std::array operands{composite, Value::literal(static_cast<uint32_t>(position))};
    const Value result = emitOperation(spv::OpCompositeExtract, expr, arena_.copy(operands));
    return type.isStruct() ? applyQualifiers(result, types_.getMembers(type)[position].qualifiers.flags) : result;
}

Value Lowering::emitShuffle(const Expr* expr, Value vector, Swizzle swizzle) {
    const uint32_t count = expr->type.getComponentCount();
    const std::span<Value> operands = arena_.allocateArray<Value>(2 + count);
    operands[0] = operands[1] = vector;
    for (uint32_t i = 0; i < count; ++i) operands[2 + i] = Value::literal(swizzle.components[i]);
    return emitOperation(spv::OpVectorShuffle, expr, operands);
}

Value Lowering::lowerConditional(const Expr* expr) {
    if (isInSpecConstant_) return emitOperation(spv::OpSelect, expr, lowerValues(expr->getOperands()));
    const Type type = getVariableType(expr->type);
    const OpenConstruct construct = openConstruct(ir::kIf, ControlHint::None, {lowerValue(expr->getOperand(0))});
    const std::span<Value> incoming = arena_.allocateArray<Value>(4);
    for (size_t arm = 0; arm < 2; ++arm) {
        if (arm == 1) addMarker(ir::kElse);
        const Value result = lowerValue(expr->getOperand(1 + arm));
        if (!type.isVoid()) incoming[2 * arm] = convertLayout(result, type);
        incoming[2 * arm + 1] = addInstruction(ir::kBreak, kVoid, {construct.opener});
    }
    closeConstruct(construct);
    return type.isVoid() ? Value() : emitOperation(spv::OpPhi, expr, incoming);
}

Value Lowering::lowerOnce(const Expr* expr) {
    OnceValue& cached = onceValues_[expr->number];
    const auto function = static_cast<uint32_t>(module_.functions.size());
    if (cached.function != function || !isRegionOpen(cached.region))
        cached = {lowerValue(expr->getOperand(0)), getRegion(), function};
    return cached.value;
}

Value Lowering::lowerCall(const Expr* expr) {
    const Function& callee = program_.resolve(*expr->function);
    const std::span<Value> operands = arena_.allocateArray<Value>(1 + expr->operandCount);
    operands[0] = Value::literal(functionIndices_[callee.id]);
    for (uint32_t i = 0; i < expr->operandCount; ++i)
        operands[1 + i] = lowerArgument(expr->getOperand(i), *callee.parameters[i]);
    const Value result = emitOperation(spv::OpFunctionCall, expr, operands);
    return callee.returnType.isVoid() ? result : applyQualifiers(result, callee.resultFlags);
}

Value Lowering::lowerArgument(const Expr* expr, const Variable& parameter) {
    const Type type = getParameterType(parameter);
    if (type == getCanonicalType(parameter.type)) return lowerValueAs(expr, type);
    if (parameter.mode == ParameterMode::In && isPassedByCopy(parameter.type))
        return copyToLocal(lowerValueAs(expr, getCanonicalType(parameter.type)));

    Value pointer;
    if (isInMemory(expr)) {
        pointer = lowerAddress(expr);
    } else if (pointer = lowerValue(expr); !module_.getType(pointer).isPointer()) {
        // A resource that was loaded only to preserve evaluation order can be passed by its original pointer.
        const bool isLoad = module_.getOpcode(pointer) == spv::OpLoad &&
                            module_.getPointerInfo(module_[pointer][0]).storage == spv::StorageClassUniformConstant;
        pointer = isLoad ? module_[pointer][0] : spillValue(pointer);
    }
    const bool isWhole = !pointer.isInst() || module_.getOpcode(pointer) == spv::OpFunctionParameter;
    const bool isResource = types_.getPointerInfo(type).storage == spv::StorageClassUniformConstant;
    // The resource's qualifiers must reach its accesses, which are in the callee.
    const bool isQualified =
        isResource && ir::traceAccess(module_, module_.functions.back(), pointer).qualifiers.has(kAccessQualifiers);
    if (module_.getType(pointer) != type || isQualified || (!isWhole && (!isResource || module_.hasNonUniform))) {
        module_.needsLegalization = true;
    }
    return pointer;
}

Value Lowering::lowerArrayLength(const Expr* expr) {
    const Expr* array = expr->getOperand(0);
    const Type result = getCanonicalType(expr->type);
    const bool isKnown = types_.getArrayInfo(array->type).isSized() || !isInMemory(array);
    const Lvalue lvalue = isKnown ? Lvalue{{}, array->type} : lowerLvalue(array);
    const ArrayInfo info = types_.getArrayInfo(lvalue.type);
    if (info.size == ArraySize::Fixed) return constants_.getFromInteger(result, info.length);
    if (info.size == ArraySize::Specialized) {
        const Value length = lowerValue(info.specLength);
        return module_.getType(length) == result ? length : emitSpecOperation(spv::OpBitcast, result, {length});
    }

    // The array is the last index of its access chain, and a member of the block that the other indices select.
    const bool isChain = module_.getOpcode(lvalue.pointer) == spv::OpAccessChain;
    const std::span<Value> steps = isChain ? module_[lvalue.pointer].operands() : std::span<Value>();
    Type blockType = isChain ? module_.getPointerInfo(steps[0]).pointee : kVoid;
    for (size_t i = 1; i + 1 < steps.size(); ++i) {
        blockType = types_.getElementType(
            blockType, blockType.isStruct() ? static_cast<uint32_t>(constants_.getInteger(steps[i].constant())) : 0);
    }
    if (!blockType.isStruct() || lvalue.storage == spv::StorageClassPhysicalStorageBuffer) {
        context_.diags.error(expr->range,
                             "cannot query the length of '{}': it is not the last member of a storage buffer",
                             context_.getTypeName(array->type));
        return Value::undefined(result);
    }
    const Value block = steps.size() == 2
                            ? steps[0]
                            : addInstruction(spv::OpAccessChain, types_.getPointer(blockType, lvalue.storage),
                                             steps.first(steps.size() - 1));
    const Type unsignedResult = getIntegerScalar(getBitWidth(result.getScalar()), false);
    const Value length = addInstruction(spv::OpArrayLength, unsignedResult,
                                        {block, Value::literal(types_.getElementCount(blockType) - 1)});
    return result == unsignedResult ? length : addInstruction(spv::OpBitcast, result, {length});
}

}  // namespace shadercook
