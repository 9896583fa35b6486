// Optional image operands: a literal mask, followed by the values that its bits select.
#pragma once

#include <bit>

#include "ir/module.h"

namespace shadercook::ir {

enum class ImageOffset : uint8_t { None, Constant, Variable };

// Sets ConstOffset in the mask if the offset is a constant, and Offset otherwise.
inline ImageOffset updateImageOffsetMask(std::span<Value> maskAndValues) {
    constexpr uint32_t kConstant = spv::ImageOperandsConstOffsetMask;
    constexpr uint32_t kVariable = spv::ImageOperandsOffsetMask;
    const uint32_t mask = maskAndValues[0].index();
    if ((mask & (kConstant | kVariable)) == 0) return ImageOffset::None;
    // Grad takes two values.
    const int before = std::popcount(mask & (kConstant - 1)) + ((mask & spv::ImageOperandsGradMask) != 0 ? 1 : 0);
    const Value offset = maskAndValues[1 + static_cast<size_t>(before)];
    const bool isConstant = offset.isConstant() || offset.kind() == ValueKind::SpecConstant;
    maskAndValues[0] = Value::literal((mask & ~(kConstant | kVariable)) | (isConstant ? kConstant : kVariable));
    return isConstant ? ImageOffset::Constant : ImageOffset::Variable;
}

}  // namespace shadercook::ir
