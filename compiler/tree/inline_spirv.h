// Inline SPIR-V, which later phases emit unchanged: GL_EXT_spirv_intrinsics, HLSL's vk::ext_ attributes, and vendor
// extensions that only add a decoration or an execution mode. Inline types are TypeKind::Extended, and an inline
// storage class is stored in Variable::storage.
#pragma once

#include "tree/builder.h"

namespace shadercook {

struct SpirvRequirements {
    List<spv::Capability> capabilities;
    List<Name> extensions;
};

// The instruction that a call emits. Arguments of Reference parameters are passed as pointers, and those of parameters
// with VariableFlag::Literal as literal words.
struct InlineInstruction {
    uint32_t number = 0;
    Name set = Name::None;  // None for the core instructions
    SpirvRequirements requirements{};
};

void addRequirement(Arena& arena, TranslationUnit& unit, spv::Capability capability);
void addRequirement(Arena& arena, TranslationUnit& unit, const SpirvRequirements& requirements);

// Converts a constant scalar of at most 32 bits to a Literal node, and diagnoses anything else.
Expr* checkLiteralOperand(Builder& builder, const Expr* value);

// In the next three functions, an operand is a Literal, a String, or an expression that becomes an id. The ids of
// decorations and modes must be constants, specialization constants or global variables.
Expr* createInlineInstruction(Builder& builder, TranslationUnit& unit, const InlineInstruction& instruction,
                              Type result, Operands operands);
// A decoration that has a field in Qualifiers, such as BuiltIn, sets that field.
void addDecoration(Arena& arena, TranslationUnit& unit, Qualifiers& qualifiers, uint32_t decoration,
                   Operands operands = {});
void addInlineMode(Arena& arena, TranslationUnit& unit, uint32_t mode, Operands operands);

// The scalar of `width` bits in the class (signed, unsigned or float) of `scalarClass`; void if there is none.
Type getScalarOfWidth(Scalar scalarClass, uint64_t width);

}  // namespace shadercook
