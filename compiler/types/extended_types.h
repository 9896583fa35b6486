// Types that a SPIR-V extension declares with one instruction: cooperative matrices, long vectors, tensors and inline
// types. The TypeTable interns them, and the writer emits their opcode and operands.
#pragma once

#include <span>

#include "base/name_table.h"
#include "types/type.h"

namespace shadercook {

struct Expr;

struct TypeOperand {
    enum class Kind : uint8_t { Type, Constant, Literal };

    Kind kind = Kind::Type;
    Type type;                          // The operand itself, or the constant's scalar type
    uint64_t value = 0;                 // The constant's bits or default, or the literal word
    const Expr* specialized = nullptr;  // If the constant is a specialization constant

    static constexpr TypeOperand makeConstant(uint32_t value) { return {Kind::Constant, kUint, value}; }
    bool operator==(const TypeOperand&) const = default;
};

// Types with the same opcode and operands are equal.
struct ExtendedInfo {
    Opcode opcode = 0;
    std::span<const TypeOperand> operands;
    Name name = Name::None;  // For diagnostics, which append the operands
    spv::Capability capability = spv::CapabilityShader;

    bool isVector() const { return opcode == newspv::OpTypeVectorIdEXT; }
    bool isMatrix() const {
        return opcode == newspv::OpTypeCooperativeMatrixKHR || opcode == spv::OpTypeCooperativeMatrixNV;
    }
    bool isTensor() const { return opcode == newspv::OpTypeTensorARM; }
    // Whether it is a resource handle.
    bool isHandle() const {
        return isTensor() || opcode == spv::OpTypeAccelerationStructureKHR ||
               (opcode >= spv::OpTypeImage && opcode <= spv::OpTypeSampledImage);
    }
    // These two kinds can be indexed. Their first operand is the component type.
    bool hasComponents() const { return isVector() || isMatrix(); }
    Type getComponentType() const { return operands[0].type; }
    // A vector's length; 0 if it is a specialization constant.
    uint32_t getFixedLength() const {
        return isVector() && operands[1].specialized == nullptr ? static_cast<uint32_t>(operands[1].value) : 0;
    }

    // The operand indices of a cooperative matrix
    enum : uint8_t { kScope = 1, kRows, kColumns, kUse };
};

}  // namespace shadercook
