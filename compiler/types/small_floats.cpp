#include "types/small_floats.h"

#include <algorithm>
#include <cmath>

namespace shadercook {
namespace {

struct FloatFormat {
    int exponentBits;
    int fractionBits;
    uint64_t maxFiniteCode;  // The largest finite value's code. Infinity is next if there are also codes for NaN.

    uint64_t getSignBit() const { return uint64_t{1} << (exponentBits + fractionBits); }
    int getMinExponent() const { return 2 - (1 << (exponentBits - 1)); }
    uint64_t getOverflowCode() const { return std::min(maxFiniteCode + 1, getSignBit() - 1); }
    bool hasInfinity() const { return getOverflowCode() < getSignBit() - 1; }
};

FloatFormat getFloatFormat(Scalar scalar) {
    switch (scalar) {
    case Scalar::BF16: return {8, 7, 0x7F7F};
    case Scalar::E5M2: return {5, 2, 0x7B};
    case Scalar::E4M3: return {4, 3, 0x7E};
    case Scalar::E3M2: return {3, 2, 0x1F};
    case Scalar::E2M3: return {2, 3, 0x1F};
    case Scalar::E2M1: return {2, 1, 0x7};
    default: return {5, 10, 0x7BFF};
    }
}

// UE8M0 represents only powers of two.
constexpr int kPowerBias = 127;
constexpr uint64_t kPowerNan = 0xFF;

uint64_t encodePowerOfTwo(double value) {
    if (!std::isfinite(value)) return kPowerNan;
    return value == 0 ? 0 : static_cast<uint64_t>(std::clamp(std::ilogb(value) + kPowerBias, 0, 2 * kPowerBias));
}

}  // namespace

double decodeSmallFloat(Scalar scalar, uint64_t bits) {
    if (scalar == Scalar::UE8M0)
        return bits == kPowerNan ? std::nan("") : std::ldexp(1.0, static_cast<int>(bits) - kPowerBias);
    const FloatFormat format = getFloatFormat(scalar);
    const uint64_t code = bits & (format.getSignBit() - 1);
    const int steps = std::max(static_cast<int>(code >> format.fractionBits) - 1, 0);
    const auto significand = static_cast<double>(code - (static_cast<uint64_t>(steps) << format.fractionBits));
    double value = std::ldexp(significand, steps + format.getMinExponent() - format.fractionBits);
    if (code > format.maxFiniteCode)
        value = format.hasInfinity() && code == format.getOverflowCode() ? HUGE_VAL : std::nan("");
    return (bits & format.getSignBit()) != 0 ? -value : value;
}

uint64_t encodeSmallFloat(Scalar scalar, double value) {
    if (scalar == Scalar::UE8M0) return encodePowerOfTwo(value);
    const FloatFormat format = getFloatFormat(scalar);
    const uint64_t sign = std::signbit(value) ? format.getSignBit() : 0;
    if (!std::isfinite(value))
        return sign | format.getOverflowCode() | (std::isnan(value) ? 1U << (format.fractionBits - 1) : 0);
    const int exponent = value == 0 ? format.getMinExponent() : std::max(std::ilogb(value), format.getMinExponent());
    const double significand = std::nearbyint(std::ldexp(std::abs(value), format.fractionBits - exponent));
    // The significand's leading one, and any carry from rounding, add into the exponent.
    const uint64_t code = (static_cast<uint64_t>(exponent - format.getMinExponent()) << format.fractionBits) +
                          static_cast<uint64_t>(significand);
    return sign | std::min(code, format.getOverflowCode());
}

}  // namespace shadercook
