// Folding rules for component-wise instructions. Floats are computed as doubles and rounded once.
#include <bit>
#include <cmath>
#include <numbers>

#include "types/fold_rules.h"

namespace shadercook {
namespace {

// One component of each operand, with accessors that interpret its bits.
struct Lane {
    std::array<uint64_t, 4> bits{};
    std::array<Scalar, 4> kinds{};
    Scalar result = Scalar::Bool;

    double asFloat(size_t i) const { return toDouble(kinds[i], bits[i]); }
    uint64_t asUnsigned(size_t i) const { return bits[i]; }
    int64_t asSigned(size_t i) const { return signExtend(bits[i], getBitWidth(kinds[i])); }
    uint32_t getWidth() const { return getBitWidth(kinds[0]); }

    uint64_t encodeResult(double value) const { return fromDouble(result, value); }
    uint64_t encodeResult(bool value) const { return value ? 1 : 0; }
    uint64_t encodeResult(uint64_t value) const { return maskLowBits(value, getBitWidth(result)); }
    uint64_t encodeResult(int64_t value) const { return encodeResult(static_cast<uint64_t>(value)); }
    uint64_t encodeResult(int value) const { return encodeResult(int64_t{value}); }
};

double computeFMod(double a, double b) {
    const double remainder = std::fmod(a, b);
    return remainder != 0 && (remainder < 0) != (b < 0) ? remainder + b : remainder;
}

// Division by -1 is a special case because it can overflow.
int64_t computeSDiv(int64_t a, int64_t b) {
    if (b == -1) return static_cast<int64_t>(0 - static_cast<uint64_t>(a));
    return b == 0 ? (a < 0 ? 0 : -1) : a / b;
}

int64_t computeSRem(int64_t a, int64_t b) { return b == 0 || b == -1 ? 0 : a % b; }

int64_t computeSMod(int64_t a, int64_t b) {
    const int64_t remainder = computeSRem(a, b);
    return remainder != 0 && (remainder < 0) != (b < 0) ? remainder + b : remainder;
}

double computeSmoothStep(double low, double high, double x) {
    const double t = std::fmin(std::fmax((x - low) / (high - low), 0.0), 1.0);
    return t * t * (3 - 2 * t);
}

double quantizeToF16(double value) {
    constexpr double kSmallestNormalHalf = 0x1p-14;
    const double half = toDouble(Scalar::F16, fromDouble(Scalar::F16, value));
    return std::fabs(half) < kSmallestNormalHalf ? std::copysign(0.0, value) : half;
}

uint64_t reverseBits(uint64_t value, uint32_t width) {
    uint64_t result = 0;
    for (uint32_t i = 0; i < width; ++i) result = result << 1 | (value >> i & 1);
    return result;
}

uint64_t insertBitField(const Lane& x) {
    const uint64_t offset = x.asUnsigned(2) % 64;
    const uint64_t mask = maskLowBits(UINT64_MAX, x.asUnsigned(3)) << offset;
    return (x.asUnsigned(0) & ~mask) | (x.asUnsigned(1) << offset & mask);
}

uint64_t extractBitField(const Lane& x) {
    return maskLowBits(x.asUnsigned(0) >> x.asUnsigned(1) % 64, x.asUnsigned(2));
}
int findMsb(uint64_t value) { return static_cast<int>(std::bit_width(value)) - 1; }
int clampExponent(int64_t value) { return static_cast<int>(std::clamp<int64_t>(value, -4096, 4096)); }
uint64_t convertToInteger(const Lane& x, bool withSign) {
    return fromDouble(getIntegerScalar(getBitWidth(x.result), withSign), x.asFloat(0));
}

struct ComponentwiseFoldRule {
    Opcode opcode;
    uint64_t (*compute)(const Lane&);
};

// Makes a folding rule from an expression over the Lane `x`.
#define FORMULA(value) [](const Lane& x) { return x.encodeResult(value); }

using namespace spv;
using std::numbers::pi;

constexpr auto kComponentwiseFoldRules = sortByOpcode<ComponentwiseFoldRule>({
    {OpFNegate, FORMULA(-x.asFloat(0))},
    {OpFAdd, FORMULA(x.asFloat(0) + x.asFloat(1))},
    {OpFSub, FORMULA(x.asFloat(0) - x.asFloat(1))},
    {OpFMul, FORMULA(x.asFloat(0) * x.asFloat(1))},
    {OpVectorTimesScalar, FORMULA(x.asFloat(0) * x.asFloat(1))},
    {OpMatrixTimesScalar, FORMULA(x.asFloat(0) * x.asFloat(1))},
    {OpFDiv, FORMULA(x.asFloat(0) / x.asFloat(1))},
    {OpFRem, FORMULA(std::fmod(x.asFloat(0), x.asFloat(1)))},
    {OpFMod, FORMULA(computeFMod(x.asFloat(0), x.asFloat(1)))},

    {OpSNegate, FORMULA(0 - x.asUnsigned(0))},
    {OpIAdd, FORMULA(x.asUnsigned(0) + x.asUnsigned(1))},
    {OpISub, FORMULA(x.asUnsigned(0) - x.asUnsigned(1))},
    {OpIMul, FORMULA(x.asUnsigned(0) * x.asUnsigned(1))},
    {OpUDiv, FORMULA(x.asUnsigned(1) == 0 ? UINT64_MAX : x.asUnsigned(0) / x.asUnsigned(1))},
    {OpUMod, FORMULA(x.asUnsigned(1) == 0 ? UINT64_MAX : x.asUnsigned(0) % x.asUnsigned(1))},
    {OpSDiv, FORMULA(computeSDiv(x.asSigned(0), x.asSigned(1)))},
    {OpSRem, FORMULA(computeSRem(x.asSigned(0), x.asSigned(1)))},
    {OpSMod, FORMULA(computeSMod(x.asSigned(0), x.asSigned(1)))},

    {OpShiftLeftLogical, FORMULA(x.asUnsigned(0) << x.asUnsigned(1) % x.getWidth())},
    {OpShiftRightLogical, FORMULA(x.asUnsigned(0) >> x.asUnsigned(1) % x.getWidth())},
    {OpShiftRightArithmetic, FORMULA(x.asSigned(0) >> x.asUnsigned(1) % x.getWidth())},
    {OpNot, FORMULA(~x.asUnsigned(0))},
    {OpBitwiseAnd, FORMULA(x.asUnsigned(0) & x.asUnsigned(1))},
    {OpBitwiseOr, FORMULA(x.asUnsigned(0) | x.asUnsigned(1))},
    {OpBitwiseXor, FORMULA(x.asUnsigned(0) ^ x.asUnsigned(1))},
    {OpBitCount, FORMULA(std::popcount(x.asUnsigned(0)))},
    {OpBitReverse, FORMULA(reverseBits(x.asUnsigned(0), x.getWidth()))},
    {OpBitFieldInsert, FORMULA(insertBitField(x))},
    {OpBitFieldUExtract, FORMULA(extractBitField(x))},
    {OpBitFieldSExtract, FORMULA(signExtend(extractBitField(x), std::min<uint64_t>(x.asUnsigned(2), 64)))},

    {OpLogicalNot, FORMULA(x.asUnsigned(0) == 0)},
    {OpLogicalAnd, FORMULA(x.asUnsigned(0) & x.asUnsigned(1))},
    {OpLogicalOr, FORMULA(x.asUnsigned(0) | x.asUnsigned(1))},
    {OpLogicalEqual, FORMULA(x.asUnsigned(0) == x.asUnsigned(1))},
    {OpLogicalNotEqual, FORMULA(x.asUnsigned(0) != x.asUnsigned(1))},
    {OpSelect, FORMULA(x.asUnsigned(0) != 0 ? x.asUnsigned(1) : x.asUnsigned(2))},

    {OpIEqual, FORMULA(x.asUnsigned(0) == x.asUnsigned(1))},
    {OpINotEqual, FORMULA(x.asUnsigned(0) != x.asUnsigned(1))},
    {OpULessThan, FORMULA(x.asUnsigned(0) < x.asUnsigned(1))},
    {OpULessThanEqual, FORMULA(x.asUnsigned(0) <= x.asUnsigned(1))},
    {OpUGreaterThan, FORMULA(x.asUnsigned(0) > x.asUnsigned(1))},
    {OpUGreaterThanEqual, FORMULA(x.asUnsigned(0) >= x.asUnsigned(1))},
    {OpSLessThan, FORMULA(x.asSigned(0) < x.asSigned(1))},
    {OpSLessThanEqual, FORMULA(x.asSigned(0) <= x.asSigned(1))},
    {OpSGreaterThan, FORMULA(x.asSigned(0) > x.asSigned(1))},
    {OpSGreaterThanEqual, FORMULA(x.asSigned(0) >= x.asSigned(1))},
    {OpFOrdEqual, FORMULA(x.asFloat(0) == x.asFloat(1))},
    {OpFOrdNotEqual, FORMULA(std::islessgreater(x.asFloat(0), x.asFloat(1)))},
    {OpFOrdLessThan, FORMULA(x.asFloat(0) < x.asFloat(1))},
    {OpFOrdLessThanEqual, FORMULA(x.asFloat(0) <= x.asFloat(1))},
    {OpFOrdGreaterThan, FORMULA(x.asFloat(0) > x.asFloat(1))},
    {OpFOrdGreaterThanEqual, FORMULA(x.asFloat(0) >= x.asFloat(1))},
    {OpFUnordEqual, FORMULA(!std::islessgreater(x.asFloat(0), x.asFloat(1)))},
    {OpFUnordNotEqual, FORMULA(x.asFloat(0) != x.asFloat(1))},
    {OpFUnordLessThan, FORMULA(!(x.asFloat(0) >= x.asFloat(1)))},
    {OpFUnordLessThanEqual, FORMULA(!(x.asFloat(0) > x.asFloat(1)))},
    {OpFUnordGreaterThan, FORMULA(!(x.asFloat(0) <= x.asFloat(1)))},
    {OpFUnordGreaterThanEqual, FORMULA(!(x.asFloat(0) < x.asFloat(1)))},
    {OpIsNan, FORMULA(std::isnan(x.asFloat(0)))},
    {OpIsInf, FORMULA(std::isinf(x.asFloat(0)))},

    {OpConvertFToS, FORMULA(convertToInteger(x, true))},
    {OpConvertFToU, FORMULA(convertToInteger(x, false))},
    {OpConvertSToF, FORMULA(convertScalar(getIntegerScalar(x.getWidth(), true), x.result, x.asUnsigned(0)))},
    {OpConvertUToF, FORMULA(convertScalar(getIntegerScalar(x.getWidth(), false), x.result, x.asUnsigned(0)))},
    {OpFConvert, FORMULA(x.asFloat(0))},
    {OpSConvert, FORMULA(x.asSigned(0))},
    {OpUConvert, FORMULA(x.asUnsigned(0))},
    {OpQuantizeToF16, FORMULA(quantizeToF16(x.asFloat(0)))},

    // Both round ties to even, as GPUs do.
    {makeGlslStdOpcode(GLSLstd450Round), FORMULA(std::nearbyint(x.asFloat(0)))},
    {makeGlslStdOpcode(GLSLstd450RoundEven), FORMULA(std::nearbyint(x.asFloat(0)))},
    {makeGlslStdOpcode(GLSLstd450Trunc), FORMULA(std::trunc(x.asFloat(0)))},
    {makeGlslStdOpcode(GLSLstd450Floor), FORMULA(std::floor(x.asFloat(0)))},
    {makeGlslStdOpcode(GLSLstd450Ceil), FORMULA(std::ceil(x.asFloat(0)))},
    {makeGlslStdOpcode(GLSLstd450Fract), FORMULA(x.asFloat(0) - std::floor(x.asFloat(0)))},
    {makeGlslStdOpcode(GLSLstd450FAbs), FORMULA(std::fabs(x.asFloat(0)))},
    {makeGlslStdOpcode(GLSLstd450SAbs), FORMULA(x.asSigned(0) < 0 ? 0 - x.asUnsigned(0) : x.asUnsigned(0))},
    {makeGlslStdOpcode(GLSLstd450FSign), FORMULA(x.asFloat(0) > 0 ? 1.0 : (x.asFloat(0) < 0 ? -1.0 : 0.0))},
    {makeGlslStdOpcode(GLSLstd450SSign), FORMULA(std::clamp<int64_t>(x.asSigned(0), -1, 1))},

    {makeGlslStdOpcode(GLSLstd450Radians), FORMULA(x.asFloat(0) * (pi / 180))},
    {makeGlslStdOpcode(GLSLstd450Degrees), FORMULA(x.asFloat(0) * (180 / pi))},
    {makeGlslStdOpcode(GLSLstd450Sin), FORMULA(std::sin(x.asFloat(0)))},
    {makeGlslStdOpcode(GLSLstd450Cos), FORMULA(std::cos(x.asFloat(0)))},
    {makeGlslStdOpcode(GLSLstd450Tan), FORMULA(std::tan(x.asFloat(0)))},
    {makeGlslStdOpcode(GLSLstd450Asin), FORMULA(std::asin(x.asFloat(0)))},
    {makeGlslStdOpcode(GLSLstd450Acos), FORMULA(std::acos(x.asFloat(0)))},
    {makeGlslStdOpcode(GLSLstd450Atan), FORMULA(std::atan(x.asFloat(0)))},
    {makeGlslStdOpcode(GLSLstd450Atan2), FORMULA(std::atan2(x.asFloat(0), x.asFloat(1)))},
    {makeGlslStdOpcode(GLSLstd450Sinh), FORMULA(std::sinh(x.asFloat(0)))},
    {makeGlslStdOpcode(GLSLstd450Cosh), FORMULA(std::cosh(x.asFloat(0)))},
    {makeGlslStdOpcode(GLSLstd450Tanh), FORMULA(std::tanh(x.asFloat(0)))},
    {makeGlslStdOpcode(GLSLstd450Asinh), FORMULA(std::asinh(x.asFloat(0)))},
    {makeGlslStdOpcode(GLSLstd450Acosh), FORMULA(std::acosh(x.asFloat(0)))},
    {makeGlslStdOpcode(GLSLstd450Atanh), FORMULA(std::atanh(x.asFloat(0)))},

    {makeGlslStdOpcode(GLSLstd450Pow), FORMULA(std::pow(x.asFloat(0), x.asFloat(1)))},
    {makeGlslStdOpcode(GLSLstd450Exp), FORMULA(std::exp(x.asFloat(0)))},
    {makeGlslStdOpcode(GLSLstd450Log), FORMULA(std::log(x.asFloat(0)))},
    {makeGlslStdOpcode(GLSLstd450Exp2), FORMULA(std::exp2(x.asFloat(0)))},
    {makeGlslStdOpcode(GLSLstd450Log2), FORMULA(std::log2(x.asFloat(0)))},
    {makeGlslStdOpcode(GLSLstd450Sqrt), FORMULA(std::sqrt(x.asFloat(0)))},
    {makeGlslStdOpcode(GLSLstd450InverseSqrt), FORMULA(1 / std::sqrt(x.asFloat(0)))},
    {makeGlslStdOpcode(GLSLstd450Ldexp), FORMULA(std::ldexp(x.asFloat(0), clampExponent(x.asSigned(1))))},

    {makeGlslStdOpcode(GLSLstd450FMin), FORMULA(std::fmin(x.asFloat(0), x.asFloat(1)))},
    {makeGlslStdOpcode(GLSLstd450NMin), FORMULA(std::fmin(x.asFloat(0), x.asFloat(1)))},
    {makeGlslStdOpcode(GLSLstd450SMin), FORMULA(std::min(x.asSigned(0), x.asSigned(1)))},
    {makeGlslStdOpcode(GLSLstd450UMin), FORMULA(std::min(x.asUnsigned(0), x.asUnsigned(1)))},
    {makeGlslStdOpcode(GLSLstd450FMax), FORMULA(std::fmax(x.asFloat(0), x.asFloat(1)))},
    {makeGlslStdOpcode(GLSLstd450NMax), FORMULA(std::fmax(x.asFloat(0), x.asFloat(1)))},
    {makeGlslStdOpcode(GLSLstd450SMax), FORMULA(std::max(x.asSigned(0), x.asSigned(1)))},
    {makeGlslStdOpcode(GLSLstd450UMax), FORMULA(std::max(x.asUnsigned(0), x.asUnsigned(1)))},
    {makeGlslStdOpcode(GLSLstd450FClamp), FORMULA(std::fmin(std::fmax(x.asFloat(0), x.asFloat(1)), x.asFloat(2)))},
    {makeGlslStdOpcode(GLSLstd450NClamp), FORMULA(std::fmin(std::fmax(x.asFloat(0), x.asFloat(1)), x.asFloat(2)))},
    {makeGlslStdOpcode(GLSLstd450SClamp), FORMULA(std::min(std::max(x.asSigned(0), x.asSigned(1)), x.asSigned(2)))},
    {makeGlslStdOpcode(GLSLstd450UClamp),
     FORMULA(std::min(std::max(x.asUnsigned(0), x.asUnsigned(1)), x.asUnsigned(2)))},
    {makeGlslStdOpcode(GLSLstd450FMix), FORMULA(x.asFloat(0) * (1 - x.asFloat(2)) + x.asFloat(1) * x.asFloat(2))},
    {makeGlslStdOpcode(GLSLstd450Step), FORMULA(x.asFloat(1) < x.asFloat(0) ? 0.0 : 1.0)},
    {makeGlslStdOpcode(GLSLstd450SmoothStep), FORMULA(computeSmoothStep(x.asFloat(0), x.asFloat(1), x.asFloat(2)))},
    {makeGlslStdOpcode(GLSLstd450Fma), FORMULA(std::fma(x.asFloat(0), x.asFloat(1), x.asFloat(2)))},

    {makeGlslStdOpcode(GLSLstd450FindILsb), FORMULA(x.asUnsigned(0) == 0 ? -1 : std::countr_zero(x.asUnsigned(0)))},
    {makeGlslStdOpcode(GLSLstd450FindUMsb), FORMULA(findMsb(x.asUnsigned(0)))},
    {makeGlslStdOpcode(GLSLstd450FindSMsb),
     FORMULA(findMsb(static_cast<uint64_t>(x.asSigned(0) < 0 ? ~x.asSigned(0) : x.asSigned(0))))},
});

#undef FORMULA

}  // namespace

ConstId foldComponentwise(ConstantPool& constants, Opcode opcode, Type result, std::span<const ConstId> operands) {
    const ComponentwiseFoldRule* rule = findRule(kComponentwiseFoldRules, opcode);
    if (rule == nullptr) return ConstId::None;

    Lane lane;
    lane.result = result.getScalar();
    Components values;
    for (uint32_t component = 0; component < result.getComponentCount(); ++component) {
        for (size_t i = 0; i < operands.size(); ++i) {
            const std::span<const uint64_t> source = constants.getComponents(operands[i]);
            lane.bits[i] = source[source.size() == 1 ? 0 : component];
            lane.kinds[i] = constants.getType(operands[i]).getScalar();
        }
        values[component] = rule->compute(lane);
    }
    return constants.getNumeric(result, {values.data(), result.getComponentCount()});
}

}  // namespace shadercook
