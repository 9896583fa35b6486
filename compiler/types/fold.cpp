// Dispatches constant folding, and folds bitcasts, packing and the instructions that return a struct.
#include "types/fold.h"

#include <cmath>
#include <numeric>
#include <tuple>
#include <utility>

#include "types/fold_rules.h"

namespace shadercook {
namespace {

// The result type and the operands, all numeric, of the instruction being folded.
struct FoldOperands {
    ConstantPool& constants;
    Type result;
    std::span<const ConstId> operands;

    Type getType(size_t operand) const { return constants.getType(operands[operand]); }
    std::span<const uint64_t> operator[](size_t operand) const { return constants.getComponents(operands[operand]); }
    ConstId makeConstant(Type type, const Components& values) const {
        return constants.getNumeric(type, {values.data(), type.getComponentCount()});
    }
};

ConstId foldBitcast(const FoldOperands& x) {
    const uint32_t from = getBitWidth(x.getType(0).getScalar());
    const uint32_t to = getBitWidth(x.result.getScalar());
    const uint32_t step = std::gcd(from, to);
    if (from * x[0].size() != to * x.result.getComponentCount()) return ConstId::None;
    Components values{};
    for (uint32_t bit = 0; bit < to * x.result.getComponentCount(); bit += step) {
        values[bit / to] |= maskLowBits(x[0][bit / from] >> bit % from, step) << bit % to;
    }
    return x.makeConstant(x.result, values);
}

template <uint64_t DecidingValue> ConstId foldAnyOrAll(const FoldOperands& x) {
    const bool found = std::find(x[0].begin(), x[0].end(), DecidingValue) != x[0].end();
    return x.constants.getSplat(x.result, found ? DecidingValue : 1 - DecidingValue);
}

ConstId foldExtractDynamic(const FoldOperands& x) {
    return x.constants.getSplat(x.result, x[0][x[1][0] % x[0].size()]);
}

ConstId foldInsertDynamic(const FoldOperands& x) {
    Components values;
    std::copy(x[0].begin(), x[0].end(), values.begin());
    values[x[2][0] % x[0].size()] = x[1][0];
    return x.makeConstant(x.result, values);
}

template <bool LeftSigned, bool RightSigned> ConstId foldIntegerDot(const FoldOperands& x) {
    if (x[0].size() == 1) return ConstId::None;
    const uint32_t width = getBitWidth(x.getType(0).getScalar());
    const auto widen = [&](uint64_t bits, bool withSign) {
        return withSign ? static_cast<uint64_t>(signExtend(bits, width)) : bits;
    };
    uint64_t sum = 0;
    for (size_t i = 0; i < x[0].size(); ++i) sum += widen(x[0][i], LeftSigned) * widen(x[1][i], RightSigned);
    return x.constants.getSplat(x.result, maskLowBits(sum, getBitWidth(x.result.getScalar())));
}

// ---- Packing floats into one word

enum class PackedFormat : uint8_t { Unorm, Snorm, Half };

double getMaxEncodedValue(PackedFormat format, uint32_t width) {
    return static_cast<double>(maskLowBits(UINT64_MAX, format == PackedFormat::Snorm ? width - 1 : width));
}

template <PackedFormat Format> ConstId foldPack(const FoldOperands& x) {
    const uint32_t width = 32 / x.getType(0).getComponentCount();
    uint64_t word = 0;
    for (size_t i = 0; i < x[0].size(); ++i) {
        const double value = toDouble(x.getType(0).getScalar(), x[0][i]);
        const double clamped = std::fmin(std::fmax(value, Format == PackedFormat::Snorm ? -1.0 : 0.0), 1.0);
        const auto code = static_cast<int64_t>(std::nearbyint(clamped * getMaxEncodedValue(Format, width)));
        word |= maskLowBits(Format == PackedFormat::Half ? fromDouble(Scalar::F16, value) : static_cast<uint64_t>(code),
                            width)
                << i * width;
    }
    return x.constants.getSplat(x.result, word);
}

template <PackedFormat Format> ConstId foldUnpack(const FoldOperands& x) {
    const uint32_t width = 32 / x.result.getComponentCount();
    Components values;
    for (uint32_t i = 0; i < x.result.getComponentCount(); ++i) {
        const uint64_t bits = maskLowBits(x[0][0] >> i * width, width);
        const auto code = static_cast<double>(signExtend(bits, Format == PackedFormat::Snorm ? width : 64));
        const double normalized = std::fmax(code / getMaxEncodedValue(Format, width), -1.0);
        values[i] =
            fromDouble(x.result.getScalar(), Format == PackedFormat::Half ? toDouble(Scalar::F16, bits) : normalized);
    }
    return x.makeConstant(x.result, values);
}

// ---- Instructions that return a struct of two members

using Pair = std::pair<uint64_t, uint64_t>;

Pair computeAddCarry(Scalar kind, uint64_t a, uint64_t b) {
    const uint64_t sum = maskLowBits(a + b, getBitWidth(kind));
    return {sum, sum < a ? 1 : 0};
}

Pair computeSubBorrow(Scalar kind, uint64_t a, uint64_t b) {
    return {maskLowBits(a - b, getBitWidth(kind)), a < b ? 1 : 0};
}

Pair computeUMulExtended(Scalar kind, uint64_t a, uint64_t b) {
    const uint32_t width = getBitWidth(kind);
    if (width < 64) return {maskLowBits(a * b, width), a * b >> width};
    const uint64_t first = (a >> 32) * maskLowBits(b, 32) + (maskLowBits(a, 32) * maskLowBits(b, 32) >> 32);
    const uint64_t second = maskLowBits(a, 32) * (b >> 32) + maskLowBits(first, 32);
    return {a * b, (a >> 32) * (b >> 32) + (first >> 32) + (second >> 32)};
}

Pair computeSMulExtended(Scalar kind, uint64_t a, uint64_t b) {
    const uint32_t width = getBitWidth(kind);
    const auto [low, high] = computeUMulExtended(kind, a, b);
    return {low, maskLowBits(high - (a >> (width - 1)) * b - (b >> (width - 1)) * a, width)};
}

Pair computeModf(Scalar kind, uint64_t bits, uint64_t /*unused*/) {
    double whole = 0;
    const double fraction = std::modf(toDouble(kind, bits), &whole);
    return {fromDouble(kind, fraction), fromDouble(kind, whole)};
}

Pair computeFrexp(Scalar kind, uint64_t bits, uint64_t /*unused*/) {
    int exponent = 0;
    const double significand = std::frexp(toDouble(kind, bits), &exponent);
    return {fromDouble(kind, significand), fromInteger(Scalar::I32, std::isfinite(significand) ? exponent : 0)};
}

template <Pair (*Compute)(Scalar, uint64_t, uint64_t)> ConstId foldPair(const FoldOperands& x) {
    Components first;
    Components second;
    for (size_t i = 0; i < x[0].size(); ++i) {
        std::tie(first[i], second[i]) = Compute(x.getType(0).getScalar(), x[0][i], x[x.operands.size() - 1][i]);
    }
    const ConstId zero = x.constants.getZero(x.result);
    const auto partType = [&](uint32_t index) { return x.constants.getType(x.constants.getElement(zero, index)); };
    const ConstId parts[] = {x.makeConstant(partType(0), first), x.makeConstant(partType(1), second)};
    return x.constants.getComposite(x.result, parts);
}

struct CompositeFoldRule {
    Opcode opcode;
    ConstId (*compute)(const FoldOperands&);
};

constexpr auto kCompositeFoldRules = sortByOpcode<CompositeFoldRule>({
    {spv::OpBitcast, foldBitcast},
    {spv::OpAny, foldAnyOrAll<1>},
    {spv::OpAll, foldAnyOrAll<0>},
    {spv::OpVectorExtractDynamic, foldExtractDynamic},
    {spv::OpVectorInsertDynamic, foldInsertDynamic},
    {spv::OpSDot, foldIntegerDot<true, true>},
    {spv::OpUDot, foldIntegerDot<false, false>},
    {spv::OpSUDot, foldIntegerDot<true, false>},
    {spv::OpIAddCarry, foldPair<computeAddCarry>},
    {spv::OpISubBorrow, foldPair<computeSubBorrow>},
    {spv::OpUMulExtended, foldPair<computeUMulExtended>},
    {spv::OpSMulExtended, foldPair<computeSMulExtended>},
    {makeGlslStdOpcode(GLSLstd450ModfStruct), foldPair<computeModf>},
    {makeGlslStdOpcode(GLSLstd450FrexpStruct), foldPair<computeFrexp>},
    {makeGlslStdOpcode(GLSLstd450PackDouble2x32), foldBitcast},
    {makeGlslStdOpcode(GLSLstd450UnpackDouble2x32), foldBitcast},
    {makeGlslStdOpcode(GLSLstd450PackUnorm4x8), foldPack<PackedFormat::Unorm>},
    {makeGlslStdOpcode(GLSLstd450PackUnorm2x16), foldPack<PackedFormat::Unorm>},
    {makeGlslStdOpcode(GLSLstd450PackSnorm4x8), foldPack<PackedFormat::Snorm>},
    {makeGlslStdOpcode(GLSLstd450PackSnorm2x16), foldPack<PackedFormat::Snorm>},
    {makeGlslStdOpcode(GLSLstd450PackHalf2x16), foldPack<PackedFormat::Half>},
    {makeGlslStdOpcode(GLSLstd450UnpackUnorm4x8), foldUnpack<PackedFormat::Unorm>},
    {makeGlslStdOpcode(GLSLstd450UnpackUnorm2x16), foldUnpack<PackedFormat::Unorm>},
    {makeGlslStdOpcode(GLSLstd450UnpackSnorm4x8), foldUnpack<PackedFormat::Snorm>},
    {makeGlslStdOpcode(GLSLstd450UnpackSnorm2x16), foldUnpack<PackedFormat::Snorm>},
    {makeGlslStdOpcode(GLSLstd450UnpackHalf2x16), foldUnpack<PackedFormat::Half>},
});

}  // namespace

ConstId foldInstruction(ConstantPool& constants, Opcode opcode, Type result, std::span<const ConstId> operands) {
    if (opcode == spv::OpCompositeConstruct) return constants.getComposite(result, operands);
    if (opcode == spv::OpCopyObject) return operands[0];
    if (opcode == spv::OpSelect && !result.isNumeric() && constants.getType(operands[0]).isScalar())
        return operands[constants.isZero(operands[0]) ? 2 : 1];

    const auto isNumeric = [&](ConstId operand) { return constants.getType(operand).isNumeric(); };
    if (operands.empty() || !std::all_of(operands.begin(), operands.end(), isNumeric)) return ConstId::None;
    if (result.isNumeric()) {
        if (const ConstId value = foldComponentwise(constants, opcode, result, operands); value != ConstId::None) {
            return value;
        }
    } else if (!result.isStruct()) {
        return ConstId::None;
    }
    const CompositeFoldRule* rule = findRule(kCompositeFoldRules, opcode);
    return rule != nullptr ? rule->compute({constants, result, operands})
                           : foldGeometric(constants, opcode, result, operands);
}

}  // namespace shadercook
