#include "hlsl/builtin_templates.h"

#include "hlsl/front_end.h"
#include "hlsl/object_types.h"

namespace shadercook::hlsl {

namespace {

using OptionalArguments = std::optional<TemplateArguments>;

TemplateArgument makeValueArgument(uint32_t value) { return {kUint, true, value}; }

TemplateArguments copyArguments(FrontEnd& fe, std::initializer_list<TemplateArgument> arguments) {
    return fe.arena.copy(arguments);
}

OptionalArguments getImageArguments(FrontEnd& fe, const ImageInfo& expected, Type type) {
    if (!type.isImage()) return std::nullopt;
    const ImageInfo actual = type.getImageInfo();
    if (actual.dim != expected.dim || actual.use != expected.use || actual.arrayed != expected.arrayed ||
        actual.multisampled != expected.multisampled) {
        return std::nullopt;
    }
    return copyArguments(fe, {{actual.isVector1 ? Type::makeVector(actual.sampled, 1)
                                                : Type::makeScalarOrVector(actual.sampled, actual.components)}});
}

OptionalArguments getRecordArguments(FrontEnd& fe, RecordKind kind, Type type) {
    const RecordDecl* record = fe.getRecordDecl(type);
    if (record == nullptr) return std::nullopt;
    if (record->kind == kind) return record->isBlock() ? record->arguments.first(1) : record->arguments;
    // A local or parameter of type ConstantBuffer<T> has the type T.
    const bool isBlockCopy =
        record->kind == RecordKind::User && (kind == RecordKind::ConstantBuffer || kind == RecordKind::TextureBuffer);
    return isBlockCopy ? OptionalArguments(copyArguments(fe, {{type}})) : std::nullopt;
}

// The vk::integral_constant or vk::Literal that spells `operand`, or its type.
TemplateArgument getOperandArgument(FrontEnd& fe, const TypeOperand& operand) {
    if (operand.kind == TypeOperand::Kind::Type) return {operand.type};
    const TemplateArgument value{operand.type, true, static_cast<int64_t>(operand.value)};
    const Type constant =
        fe.objectTypes.getMarkerType(RecordKind::IntegralConstant, copyArguments(fe, {{operand.type}, value}));
    if (operand.kind == TypeOperand::Kind::Constant) return {constant};
    return {fe.objectTypes.getMarkerType(RecordKind::Literal, copyArguments(fe, {{constant}}))};
}

OptionalArguments getSpirvTypeArguments(FrontEnd& fe, bool hasLayout, Type type) {
    const auto convert = [&](uint32_t opcode, std::span<const TypeOperand> operands) -> TemplateArguments {
        const size_t first = hasLayout ? 3 : 1;
        const std::span<TemplateArgument> arguments = fe.arena.allocateArray<TemplateArgument>(first + operands.size());
        arguments[0] = makeValueArgument(opcode);
        for (size_t i = 0; i < operands.size(); ++i) arguments[first + i] = getOperandArgument(fe, operands[i]);
        return arguments;
    };
    if (type.isExtended())
        return convert(fe.types.getExtendedInfo(type).opcode, fe.types.getExtendedInfo(type).operands);
    if (type.isArray() && fe.types.getArrayInfo(type).size == ArraySize::Runtime) {
        const TypeOperand operands[] = {{TypeOperand::Kind::Type, fe.types.getElementType(type)}};
        return convert(spv::OpTypeRuntimeArray, operands);
    }
    if (!type.isPointer()) return std::nullopt;
    const PointerInfo pointer = fe.types.getPointerInfo(type);
    if (getRecordArguments(fe, RecordKind::PointerTarget, pointer.pointee)) return std::nullopt;
    const TypeOperand operands[] = {{TypeOperand::Kind::Literal, kUint, static_cast<uint64_t>(pointer.storage)},
                                    {TypeOperand::Kind::Type, pointer.pointee}};
    return convert(spv::OpTypePointer, operands);
}

}  // namespace

std::optional<TemplateArguments> getBuiltinTemplateArguments(FrontEnd& fe, const IdentifierInfo& info, Type type) {
    if (info.kind == IdentifierKind::Image) return getImageArguments(fe, info.type.getImageInfo(), type);
    if (info.kind == IdentifierKind::Object) return getRecordArguments(fe, static_cast<RecordKind>(info.value), type);
    switch (info.getKeyword()) {
    case Keyword::Vector:
        if (!type.isVector()) break;
        return copyArguments(fe, {{type.getScalar()}, makeValueArgument(type.getRowCount())});
    case Keyword::Matrix:
        if (!type.isMatrix()) break;
        return copyArguments(
            fe, {{type.getScalar()}, makeValueArgument(type.getColumnCount()), makeValueArgument(type.getRowCount())});
    case Keyword::InputPatch:
    case Keyword::OutputPatch:
        if (!type.isArray()) break;
        return copyArguments(fe, {{fe.types.getElementType(type)}, makeValueArgument(fe.types.getElementCount(type))});
    case Keyword::RayQuery:
        if (type.getKind() != TypeKind::RayQuery) break;
        return copyArguments(fe, {makeValueArgument(type.getPayload() >> kRayQueryFlagsShift)});
    case Keyword::BufferPointer:
        if (!type.isPointer()) break;
        return getRecordArguments(fe, RecordKind::PointerTarget, fe.types.getPointerInfo(type).pointee);
    case Keyword::SpirvType: return getSpirvTypeArguments(fe, true, type);
    case Keyword::SpirvOpaqueType: return getSpirvTypeArguments(fe, false, type);
    case Keyword::IntegralConstant: return getRecordArguments(fe, RecordKind::IntegralConstant, type);
    case Keyword::Literal: return getRecordArguments(fe, RecordKind::Literal, type);
    case Keyword::ResultId: return copyArguments(fe, {{type}});
    default: break;
    }
    return std::nullopt;
}

}  // namespace shadercook::hlsl
