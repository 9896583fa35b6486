// Predicates on tree nodes, and the rules of precision propagation, shared by the Builder and lowering.
#pragma once

#include "tree/tree.h"

namespace shadercook {

using ExprFlags = Flags<ExprFlag, uint8_t>;

// Whether its SPIR-V type consists of several vectors.
constexpr bool isMultiColumnMatrix(Type type) {
    return type.isMatrix() && type.getColumnCount() > 1 && type.getRowCount() > 1;
}

inline bool isSubobjectAccess(const Expr* expr) {
    return expr->kind >= ExprKind::Member && expr->kind <= ExprKind::Retype;
}

inline bool areAllConstantOrSpec(Exprs exprs) {
    for (const Expr* expr : exprs) {
        if (!expr->isConstantOrSpec()) return false;
    }
    return !exprs.empty();
}

// These instructions use only their operand's type.
constexpr bool isMatrixLength(Opcode opcode) {
    return opcode == newspv::OpCooperativeMatrixLengthKHR || opcode == spv::OpCooperativeMatrixLengthNV;
}

constexpr bool isSpecConstantOp(Opcode opcode) {
    constexpr std::pair<Opcode, Opcode> kRanges[] = {
        {spv::OpUConvert, spv::OpQuantizeToF16},
        {spv::OpSNegate, spv::OpSNegate},
        {spv::OpIAdd, spv::OpIAdd},
        {spv::OpISub, spv::OpISub},
        {spv::OpIMul, spv::OpIMul},
        {spv::OpUDiv, spv::OpSDiv},
        {spv::OpUMod, spv::OpSMod},
        {spv::OpLogicalEqual, spv::OpSLessThanEqual},
        {spv::OpShiftRightLogical, spv::OpNot},
    };
    for (const auto& [first, last] : kRanges) {
        if (opcode >= first && opcode <= last) return true;
    }
    return isMatrixLength(opcode);
}

constexpr ExprFlags getPrecision(QualifierFlags qualifiers) {
    return qualifiers.has(kRelaxedPrecision) ? ExprFlag::Relaxed : ExprFlag::HighPrecision;
}

struct PrecisionRule {
    ExprFlags inherited;  // From the operands
    ExprFlags intrinsic;
};

// Indexed by Scalar. Bools have no precision, and only 32-bit numbers can be relaxed.
inline constexpr auto kPrecisionRules = [] {
    std::array<PrecisionRule, std::size(kScalars)> rules{};
    for (size_t i = 0; i < rules.size(); ++i) {
        const auto scalar = static_cast<Scalar>(i);
        if (isMinPrecision(scalar)) {
            rules[i].intrinsic = {ExprFlag::Relaxed, ExprFlag::RelaxedByType};
        } else if (scalar != Scalar::Bool) {
            rules[i].inherited = ExprFlag::HighPrecision;
            if (getBitWidth(scalar) == 32) rules[i].inherited.add(ExprFlag::Relaxed);
        }
    }
    return rules;
}();

// Returns the highest precision in `sources` that `type` allows.
inline ExprFlags derivePrecision(Type type, ExprFlags sources) {
    const PrecisionRule rule = kPrecisionRules[static_cast<size_t>(type.isNumeric() ? type.getScalar() : Scalar::F32)];
    if (sources.has(ExprFlag::HighPrecision)) sources = ExprFlag::HighPrecision;
    return (sources & rule.inherited) | rule.intrinsic;
}

inline void setPrecision(Expr* expr, ExprFlags sources) {
    expr->flags.remove({ExprFlag::Relaxed, ExprFlag::HighPrecision, ExprFlag::RelaxedByType});
    expr->flags.add(derivePrecision(expr->type, sources));
}

}  // namespace shadercook
