// Algebraic simplification.
#include <algorithm>
#include <cmath>

#include "optimize/simplifier.h"

namespace shadercook::optimize {
namespace {

using ir::Inst;
using ir::Value;
using enum spv::Op;

// A pattern for the right operand. For bools, One is true.
enum class RightOperand : uint8_t { Zero, One, MinusOne, SameAsLeft };
enum class IdentityResult : uint8_t { Left, RightOperand, Zero, One, Negation };

struct Identity {
    Opcode op;
    RightOperand right;
    IdentityResult result;
    bool isInexact = false;  // Differs for NaN, infinity or a signed zero, which Vulkan allows by default.
};

constexpr Identity kIdentities[] = {
    {OpIAdd, RightOperand::Zero, IdentityResult::Left},
    {OpFAdd, RightOperand::Zero, IdentityResult::Left, true},
    {OpISub, RightOperand::Zero, IdentityResult::Left},
    {OpISub, RightOperand::SameAsLeft, IdentityResult::Zero},
    {OpFSub, RightOperand::Zero, IdentityResult::Left, true},
    {OpIMul, RightOperand::Zero, IdentityResult::Zero},
    {OpIMul, RightOperand::One, IdentityResult::Left},
    {OpFMul, RightOperand::Zero, IdentityResult::Zero, true},
    {OpFMul, RightOperand::One, IdentityResult::Left, true},
    {OpFMul, RightOperand::MinusOne, IdentityResult::Negation, true},
    {OpUDiv, RightOperand::One, IdentityResult::Left},
    {OpSDiv, RightOperand::One, IdentityResult::Left},
    {OpFDiv, RightOperand::One, IdentityResult::Left, true},
    {OpUMod, RightOperand::One, IdentityResult::Zero},
    {OpSRem, RightOperand::One, IdentityResult::Zero},
    {OpSMod, RightOperand::One, IdentityResult::Zero},
    {OpVectorTimesScalar, RightOperand::Zero, IdentityResult::Zero, true},
    {OpVectorTimesScalar, RightOperand::One, IdentityResult::Left, true},
    {OpMatrixTimesScalar, RightOperand::One, IdentityResult::Left, true},
    {OpDot, RightOperand::Zero, IdentityResult::Zero, true},
    {OpLogicalEqual, RightOperand::One, IdentityResult::Left},
    {OpLogicalNotEqual, RightOperand::Zero, IdentityResult::Left},
    {OpLogicalOr, RightOperand::Zero, IdentityResult::Left},
    {OpLogicalOr, RightOperand::One, IdentityResult::RightOperand},
    {OpLogicalOr, RightOperand::SameAsLeft, IdentityResult::Left},
    {OpLogicalAnd, RightOperand::Zero, IdentityResult::Zero},
    {OpLogicalAnd, RightOperand::One, IdentityResult::Left},
    {OpLogicalAnd, RightOperand::SameAsLeft, IdentityResult::Left},
    {OpIEqual, RightOperand::SameAsLeft, IdentityResult::One},
    {OpINotEqual, RightOperand::SameAsLeft, IdentityResult::Zero},
    {OpUGreaterThanEqual, RightOperand::Zero, IdentityResult::One},
    {OpULessThan, RightOperand::Zero, IdentityResult::Zero},
    {OpShiftRightLogical, RightOperand::Zero, IdentityResult::Left},
    {OpShiftRightArithmetic, RightOperand::Zero, IdentityResult::Left},
    {OpShiftLeftLogical, RightOperand::Zero, IdentityResult::Left},
    {OpBitwiseOr, RightOperand::Zero, IdentityResult::Left},
    {OpBitwiseOr, RightOperand::MinusOne, IdentityResult::RightOperand},
    {OpBitwiseOr, RightOperand::SameAsLeft, IdentityResult::Left},
    {OpBitwiseXor, RightOperand::Zero, IdentityResult::Left},
    {OpBitwiseXor, RightOperand::SameAsLeft, IdentityResult::Zero},
    {OpBitwiseAnd, RightOperand::Zero, IdentityResult::Zero},
    {OpBitwiseAnd, RightOperand::MinusOne, IdentityResult::Left},
    {OpBitwiseAnd, RightOperand::SameAsLeft, IdentityResult::Left},
};
static_assert(std::ranges::is_sorted(kIdentities, {}, &Identity::op));

// Each opcode is the logical negation of the other.
constexpr std::pair<Opcode, Opcode> kNegatedComparisons[] = {
    {OpIEqual, OpINotEqual},
    {OpLogicalEqual, OpLogicalNotEqual},
    {OpSLessThan, OpSGreaterThanEqual},
    {OpSGreaterThan, OpSLessThanEqual},
    {OpULessThan, OpUGreaterThanEqual},
    {OpUGreaterThan, OpULessThanEqual},
    {OpFOrdEqual, OpFUnordNotEqual},
};

bool isInvolution(Opcode op) {
    return op == OpSNegate || op == OpFNegate || op == OpNot || op == OpLogicalNot || op == OpTranspose;
}

// (x op a) op b is x op (a op b).
bool isAssociative(Opcode op) {
    return op == OpIAdd || op == OpIMul || (op >= OpBitwiseOr && op <= OpBitwiseAnd) || op == OpFMul ||
           op == OpVectorTimesScalar;
}

// SPIR-V takes integers of either signedness for these.
bool ignoresSignedness(Opcode op) {
    return op == OpIAdd || op == OpISub || op == OpIMul || op == OpConvertSToF || op == OpConvertUToF ||
           (op >= OpIEqual && op <= OpSLessThanEqual) || (op >= OpShiftRightLogical && op <= OpBitwiseAnd);
}

bool isSplatOf(const ConstantPool& constants, Value value, int number) {
    if (!value.isConstant() || !constants.getType(value.constant()).isScalarOrVector()) return false;
    if (number == 0) return constants.isZero(value.constant());
    const uint64_t bits = fromInteger(constants.getType(value.constant()).getScalar(), number);
    const std::span<const uint64_t> components = constants.getComponents(value.constant());
    return std::all_of(components.begin(), components.end(), [&](uint64_t each) { return each == bits; });
}

// A product of constants outside this range could overflow or underflow where the original would not.
bool isInSafeRange(const ConstantPool& constants, ConstId constant, bool isRelaxed) {
    const Scalar scalar = constants.getType(constant).getScalar();
    const double limit = scalar == Scalar::F16 || isRelaxed ? 1e3 : 1e18;
    const std::span<const uint64_t> components = constants.getComponents(constant);
    return !isFloat(scalar) || std::all_of(components.begin(), components.end(), [&](uint64_t bits) {
        return std::abs(toDouble(scalar, bits)) < limit && std::abs(toDouble(scalar, bits)) > 1 / limit;
    });
}

}  // namespace

Value Simplifier::stripSignCast(Value value) const {
    if (module_.getOpcode(value) != OpBitcast) return value;
    const Type from = module_.getType(module_[value][0]);
    const Type to = module_[value].type;
    return from.hasIntegerComponents() && to.hasIntegerComponents() && from.getRowCount() == to.getRowCount()
               ? module_[value][0]
               : value;
}

// Returns the scalar that every component holds, or none.
Value Simplifier::getSplatScalar(Value vector) const {
    if (module_.getOpcode(vector) != OpCompositeConstruct) return {};
    const Inst& inst = module_[vector];
    const bool isSplat = inst.count == inst.type.getRowCount() &&
                         std::count(inst.args, inst.args + inst.count, inst[0]) == inst.type.getRowCount();
    return isSplat ? inst[0] : Value();
}

Value Simplifier::simplify(Opcode op, Type type, std::span<Value> operands, InstFlags flags) {
    if (ignoresSignedness(op)) {
        for (Value& operand : operands) operand = stripSignCast(operand);
    }
    if (op == OpSelect) return simplifySelect(type, operands, flags);
    if (op == OpVectorInsertDynamic && operands[2].isConstant()) {
        return buildInsert(operands[1], operands[0], getConstantIndex(operands[2]), flags);
    }
    if (operands.size() == 1) return simplifyUnary(op, type, operands[0], flags);
    if (operands.size() != 2) return {};
    // The order of ids depends on the rest of the module, and a driver may fuse either operand of a sum.
    const bool keepsOrder = module_.exactFloats && type.hasFloatComponents();
    if (ir::getOpcodeInfo(op).traits.has(ir::Trait::Commutative) && !operands[1].isConstant() &&
        (operands[0].isConstant() || (!keepsOrder && operands[0].bits() > operands[1].bits()))) {
        std::swap(operands[0], operands[1]);
    }
    return simplifyBinary(op, type, operands[0], operands[1], flags);
}

Value Simplifier::simplifyUnary(Opcode op, Type type, Value operand, InstFlags flags) {
    if (op == OpBitcast && module_.getType(operand) == type) return operand;
    if (!operand.isInst()) return {};
    const Inst inner = module_[operand];
    const bool mayFlushDenormal = op == OpFNegate && module_.hasFloatControls;
    if (inner.op == op && isInvolution(op) && !mayFlushDenormal && module_.getType(inner[0]) == type) return inner[0];

    if (op == OpBitcast && inner.op == op && type.isNumeric() && module_.getType(inner[0]).isNumeric()) {
        return buildOperation(op, type, {inner[0]}, flags);
    }
    if (op != OpLogicalNot) return {};
    for (const auto& [one, other] : kNegatedComparisons) {
        if (inner.op == one || inner.op == other)
            return numberValue(inner.op == one ? other : one, type, inner.operands(), inner.flags);
    }
    return {};
}

Value Simplifier::applyIdentity(Opcode op, Type type, Value left, Value right, InstFlags flags) {
    const bool mustBeExact = module_.exactFloats || flags.has(ir::InstFlag::Precise);
    for (const Identity& row : std::ranges::equal_range(kIdentities, op, {}, &Identity::op)) {
        const int number = row.right == RightOperand::Zero ? 0 : row.right == RightOperand::One ? 1 : -1;
        const bool matches =
            row.right == RightOperand::SameAsLeft ? left == right : isSplatOf(constants_, right, number);
        if (!matches || (row.isInexact && mustBeExact)) continue;
        switch (row.result) {
        case IdentityResult::Left: return buildOperation(OpBitcast, type, {left});
        case IdentityResult::RightOperand: return buildOperation(OpBitcast, type, {right});
        case IdentityResult::Zero: return constants_.getZero(type);
        case IdentityResult::One: return constants_.getFromInteger(type, 1);
        case IdentityResult::Negation: return buildOperation(OpFNegate, type, {left}, flags);
        }
    }
    return {};
}

Value Simplifier::simplifyBinary(Opcode op, Type type, Value left, Value right, InstFlags flags) {
    if (op == OpVectorExtractDynamic)
        return right.isConstant() ? buildExtract(left, getConstantIndex(right), flags) : Value();
    if (right.isConstant() || left == right) {
        if (const Value result = applyIdentity(op, type, left, right, flags)) return result;
    }
    if (op == OpFMul && type.isVector()) {
        if (const Value scalar = getSplatScalar(right))
            return buildOperation(OpVectorTimesScalar, type, {left, scalar}, flags);
        if (const Value scalar = getSplatScalar(left))
            return buildOperation(OpVectorTimesScalar, type, {right, scalar}, flags);
    }
    if (op == OpFAdd && module_.getOpcode(right) == OpFNegate)
        return buildOperation(OpFSub, type, {left, module_[right][0]}, flags);
    if (op == OpFAdd && module_.getOpcode(left) == OpFNegate)
        return buildOperation(OpFSub, type, {right, module_[left][0]}, flags);
    if (op == OpFSub && module_.getOpcode(right) == OpFNegate)
        return buildOperation(OpFAdd, type, {left, module_[right][0]}, flags);
    if (!right.isConstant() || !left.isInst()) return {};

    const Inst inner = module_[left];
    if (op == OpINotEqual && isSplatOf(constants_, right, 0) && inner.op == OpSelect &&
        module_.getType(inner[0]) == type && isSplatOf(constants_, inner[1], 1) && isSplatOf(constants_, inner[2], 0)) {
        return inner[0];
    }
    return inner.op == op && isAssociative(op) ? reassociateConstants(op, type, left, right, flags) : Value();
}

// (x op a) op b becomes x op (a op b).
Value Simplifier::reassociateConstants(Opcode op, Type type, Value left, Value right, InstFlags flags) {
    const Inst inner = module_[left];
    const bool mustBeExact = module_.exactFloats || (flags | inner.flags).has(ir::InstFlag::Precise);
    if (!inner[1].isConstant() || (type.hasFloatComponents() && mustBeExact)) return {};
    // A relaxed instruction may truncate x, which only the inner one was allowed to do.
    if (!inner.flags.has(ir::InstFlag::Relaxed)) flags.remove(ir::InstFlag::Relaxed);
    const Value combined =
        foldConstants(op == OpVectorTimesScalar ? Opcode{OpFMul} : op, module_.getType(right), {inner[1], right});
    if (!combined || !isInSafeRange(constants_, combined.constant(), flags.has(ir::InstFlag::Relaxed))) return {};
    return buildOperation(op, type, {inner[0], combined}, flags);
}

Value Simplifier::simplifySelect(Type type, Values operands, InstFlags flags) {
    const Value condition = operands[0];
    const Value ifTrue = operands[1];
    const Value ifFalse = operands[2];
    if (ifTrue == ifFalse || ifFalse.isUndefined() || isSplatOf(constants_, condition, 1)) return ifTrue;
    if (ifTrue.isUndefined() || isSplatOf(constants_, condition, 0)) return ifFalse;
    if (module_.getOpcode(condition) == OpLogicalNot)
        return buildOperation(OpSelect, type, {module_[condition][0], ifFalse, ifTrue}, flags);
    if (const Value scalar = getSplatScalar(condition); scalar && isSpirvAtLeast(4)) {
        return buildOperation(OpSelect, type, {scalar, ifTrue, ifFalse}, flags);
    }
    if (module_.getType(condition) != type) return {};
    if (isSplatOf(constants_, ifFalse, 0) || ifFalse == condition)
        return buildOperation(OpLogicalAnd, type, {condition, ifTrue});
    if (isSplatOf(constants_, ifTrue, 1) || ifTrue == condition)
        return buildOperation(OpLogicalOr, type, {condition, ifFalse});
    if (isSplatOf(constants_, ifTrue, 0) && isSplatOf(constants_, ifFalse, 1))
        return buildOperation(OpLogicalNot, type, {condition});
    return {};
}

}  // namespace shadercook::optimize
