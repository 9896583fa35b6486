#include "tree/inline_spirv.h"

#include <algorithm>

namespace shadercook {

namespace {

constexpr std::pair<spv::Decoration, uint32_t Qualifiers::*> kFields[] = {
    {spv::DecorationLocation, &Qualifiers::location}, {spv::DecorationComponent, &Qualifiers::component},
    {spv::DecorationIndex, &Qualifiers::index},       {spv::DecorationDescriptorSet, &Qualifiers::set},
    {spv::DecorationBinding, &Qualifiers::binding},   {spv::DecorationOffset, &Qualifiers::offset},
};

template <class T> void addUnique(Arena& arena, List<T>& list, T item) {
    if (std::ranges::count(list, item) == 0) list.push(arena, item);
}

Annotation makeAnnotation(Arena& arena, TranslationUnit& unit, uint32_t number, Operands operands) {
    for (const Expr* operand : operands) {
        if (operand->kind != ExprKind::Literal && operand->kind != ExprKind::String)
            unit.annotationIds.push(arena, operand);
    }
    return {number, arena.copy(operands)};
}

// SPIR-V allows constant instructions only outside functions, so they become the constants that they define.
Expr* buildInlineConstant(Builder& builder, uint32_t opcode, Type result, Operands operands) {
    const bool isScalar32 = result.isScalar() && !result.hasBoolComponents() && getBitWidth(result.getScalar()) == 32;
    if (opcode == spv::OpConstantNull && operands.empty() && !result.isVoid() && !result.isOpaque())
        return builder.createZero(result);
    if (opcode <= spv::OpConstantFalse && result == kBool) return builder.createBool(opcode == spv::OpConstantTrue);
    if (opcode == spv::OpConstant && isScalar32 && operands.size() == 1 && operands[0]->kind == ExprKind::Literal)
        return builder.createConstant(builder.getContext().constants.getSplat(result, operands[0]->number));
    builder.getContext().diags.error(builder.getRange(),
                                     "constant instruction {} is not supported with type '{}' and these operands",
                                     opcode, builder.getContext().getTypeName(result));
    return builder.createError();
}

}  // namespace

void addRequirement(Arena& arena, TranslationUnit& unit, spv::Capability capability) {
    addUnique(arena, unit.capabilities, capability);
    if (capability == spv::CapabilityVulkanMemoryModel) unit.vulkanMemoryModel = true;
}

void addRequirement(Arena& arena, TranslationUnit& unit, const SpirvRequirements& requirements) {
    for (const spv::Capability capability : requirements.capabilities) addRequirement(arena, unit, capability);
    for (const Name extension : requirements.extensions) addUnique(arena, unit.extensions, extension);
}

Type getScalarOfWidth(Scalar scalarClass, uint64_t width) {
    if (width != 8 && width != 16 && width != 32 && width != 64) return kVoid;
    if (!isFloat(scalarClass)) return getIntegerScalar(static_cast<uint32_t>(width), isSigned(scalarClass));
    return width == 8 ? kVoid : Type(width == 16 ? Scalar::F16 : width == 32 ? Scalar::F32 : Scalar::F64);
}

Expr* checkLiteralOperand(Builder& builder, const Expr* value) {
    if (value->isError()) return builder.createError();
    Context& context = builder.getContext();
    const Scalar scalar = value->type.isScalar() ? getCanonicalScalar(value->type.getScalar()) : Scalar::U64;
    if (!value->isConstant() || getBitWidth(scalar) > 32) {
        context.diags.error(value->range,
                            "a SPIR-V literal must be a constant scalar of at most 32 bits, not a {} '{}'",
                            value->isConstant() ? "constant" : "non-constant", context.getTypeName(value->type));
        return builder.createError();
    }
    const uint64_t bits = context.constants.getComponents(context.constants.convert(value->constant, scalar))[0];
    return builder.createLiteral(
        static_cast<uint32_t>(isSigned(scalar) ? static_cast<uint64_t>(toInteger(scalar, bits)) : bits));
}

Expr* createInlineInstruction(Builder& builder, TranslationUnit& unit, const InlineInstruction& instruction,
                              Type result, Operands operands) {
    Arena& arena = builder.getContext().arena;
    if (std::ranges::any_of(operands, &Expr::isError)) return builder.createError();
    addRequirement(arena, unit, instruction.requirements);
    uint32_t number = instruction.number;
    if (instruction.set == Name::None && number >= spv::OpConstantTrue && number <= spv::OpSpecConstantOp) {
        if (number != spv::OpConstantComposite && number != spv::OpSpecConstantComposite)
            return buildInlineConstant(builder, number, result, operands);
        number = spv::OpCompositeConstruct;
    }
    const std::span<Expr*> all = arena.allocateArray<Expr*>(2 + operands.size());
    all[0] = builder.createString(instruction.set);
    all[1] = builder.createLiteral(number);
    std::ranges::copy(operands, all.begin() + 2);
    return builder.createSideEffect(kOpInline, result, Exprs(all));
}

void addDecoration(Arena& arena, TranslationUnit& unit, Qualifiers& qualifiers, uint32_t decoration,
                   Operands operands) {
    if (operands.size() == 1 && operands[0]->kind == ExprKind::Literal && operands[0]->number <= INT32_MAX) {
        if (decoration == spv::DecorationBuiltIn) {
            qualifiers.builtIn = static_cast<spv::BuiltIn>(operands[0]->number);
            return;
        }
        for (const auto& [existing, field] : kFields) {
            if (decoration != static_cast<uint32_t>(existing)) continue;
            qualifiers.*field = operands[0]->number;
            return;
        }
    }
    auto* added = arena.create<Annotation>(makeAnnotation(arena, unit, decoration, operands));
    added->next = std::exchange(qualifiers.decorations, added);
}

void addInlineMode(Arena& arena, TranslationUnit& unit, uint32_t mode, Operands operands) {
    unit.inlineModes.push(arena, makeAnnotation(arena, unit, mode, operands));
}

}  // namespace shadercook
