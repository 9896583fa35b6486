#include "glsl/extended_types.h"

#include <algorithm>

#include "builtins/cooperative.h"
#include "glsl/type_specifiers.h"
#include "tree/inline_spirv.h"

namespace shadercook::glsl {

namespace {

using namespace newspv;

constexpr uint32_t kMaxVectorLength = 1U << 14;  // An instruction must hold all its components.

struct Row {
    std::string_view keyword;
    Feature feature;
    Opcode opcode;
    spv::Capability capability;
    uint8_t count = 0;             // The number of type parameters; 0 if it varies
    Scalar family = Scalar::Bool;  // If not Bool, the first parameter is the component's bit width instead of its type.
};

constexpr Row kRows[] = {
    {"coopmat", Feature::CooperativeMatrix, OpTypeCooperativeMatrixKHR, CapabilityCooperativeMatrixKHR, 5},
    {"fcoopmatNV", Feature::CooperativeMatrixNv, spv::OpTypeCooperativeMatrixNV, spv::CapabilityCooperativeMatrixNV, 4,
     Scalar::F32},
    {"icoopmatNV", Feature::IntegerMatrixNv, spv::OpTypeCooperativeMatrixNV, spv::CapabilityCooperativeMatrixNV, 4,
     Scalar::I32},
    {"ucoopmatNV", Feature::IntegerMatrixNv, spv::OpTypeCooperativeMatrixNV, spv::CapabilityCooperativeMatrixNV, 4,
     Scalar::U32},
    {"coopvecNV", Feature::CooperativeVector, OpTypeVectorIdEXT, CapabilityCooperativeVectorNV, 2},
    {"vector", Feature::LongVector, OpTypeVectorIdEXT, CapabilityLongVectorEXT, 2},
    {"tensorLayoutNV", Feature::CooperativeMatrix2, OpTypeTensorLayoutNV, CapabilityTensorAddressingNV},
    {"tensorViewNV", Feature::CooperativeMatrix2, OpTypeTensorViewNV, CapabilityTensorAddressingNV},
    {"tensorARM", Feature::TensorsArm, OpTypeTensorARM, CapabilityTensorsARM, 2},
    {"attachmentEXT", Feature::TileImage, spv::OpTypeImage, CapabilityTileImageColorReadAccessEXT, 0, Scalar::F32},
    {"iattachmentEXT", Feature::TileImage, spv::OpTypeImage, CapabilityTileImageColorReadAccessEXT, 0, Scalar::I32},
    {"uattachmentEXT", Feature::TileImage, spv::OpTypeImage, CapabilityTileImageColorReadAccessEXT, 0, Scalar::U32},
};

TypeOperand parseOperand(Parser& p) {
    if (isTypeName(p, p.peek()) &&
        (p.peek(1).kind != TokenKind::LeftParen || p.getSpelling(p.peek().name) == "spirv_type"))
        return {TypeOperand::Kind::Type, parseTypeSpecifier(p).type};
    Expr* value = p.parseConditional();
    if (value->isError()) return {};
    if (!value->isConstantOrSpec() || !value->type.isScalar() || value->type.hasFloatComponents()) {
        p.diags.error(value->range, "a type parameter must be a type, or a constant integer or bool");
        return {};
    }
    return builtins::makeTypeOperand(p.builder, value->isConstant() ? value : p.internSpecConstant(value));
}

// Returns why `operands` are invalid for a type with components, or null if they are valid.
const char* getOperandError(const Row& row, std::span<const TypeOperand> operands) {
    if (operands.size() != row.count) return "wrong number of type parameters";
    const Type component = operands[0].type;
    if (component.isExtended()) return "the component type cannot be a 'spirv_type' or a parameterized type";
    if (operands[0].kind != TypeOperand::Kind::Type || !component.isScalar() ||
        (component == kBool && row.feature != Feature::LongVector && row.opcode != OpTypeTensorARM)) {
        return "the first parameter must be a scalar component type";
    }
    for (const TypeOperand& operand : operands.subspan(1)) {
        if (operand.kind != TypeOperand::Kind::Constant || operand.type == kBool)
            return "the dimensions must be integers";
        if (operand.specialized != nullptr && getBitWidth(operand.specialized->type.getScalar()) != 32)
            return "a specialization constant parameter must have 32 bits";
    }
    if (row.opcode == OpTypeCooperativeMatrixKHR && operands[1].specialized == nullptr &&
        operands[1].value != spv::ScopeWorkgroup && operands[1].value != spv::ScopeSubgroup) {
        return "the scope must be gl_ScopeWorkgroup or gl_ScopeSubgroup";
    }
    if (row.opcode == OpTypeCooperativeMatrixKHR &&
        (operands.back().value > builtins::kMatrixUseAccumulator || operands.back().specialized != nullptr)) {
        return "the use must be gl_MatrixUseA, gl_MatrixUseB or gl_MatrixUseAccumulator";
    }
    constexpr uint64_t kMaxRank = 64;
    if (row.opcode == OpTypeTensorARM && (operands[1].specialized != nullptr || operands[1].value - 1 >= kMaxRank)) {
        return "the rank must be a constant from 1 to 64";
    }
    const bool hasInvalidLength =
        operands[1].specialized == nullptr && (operands[1].value == 0 || operands[1].value > kMaxVectorLength);
    return row.opcode == OpTypeVectorIdEXT && hasInvalidLength ? "the length must be from 1 to 16384" : nullptr;
}

Type getTileImageType(Parser& p, const Row& row, Name keyword) {
    constexpr uint32_t kIsRead = 2;
    const auto literal = [](uint32_t identifier) { return TypeOperand{TypeOperand::Kind::Literal, kUint, identifier}; };
    const std::array operands{TypeOperand{TypeOperand::Kind::Type, row.family},
                              literal(DimTileImageDataEXT),
                              literal(0),
                              literal(0),
                              literal(0),
                              literal(kIsRead),
                              literal(spv::ImageFormatUnknown)};
    return p.types.getExtended({row.opcode, p.arena.copy(operands), keyword, row.capability});
}

bool isMatrixOperator(TokenKind op) { return op >= TokenKind::Plus && op <= TokenKind::Slash; }

// Whether two matrix types differ only in their use, which is Accumulator for exactly one of them.
bool isAccumulatorConversion(const ExtendedInfo& from, const ExtendedInfo& to) {
    constexpr size_t kUse = ExtendedInfo::kUse;
    return from.opcode == OpTypeCooperativeMatrixKHR && to.opcode == from.opcode &&
           std::ranges::equal(from.operands.first(kUse), to.operands.first(kUse)) &&
           (from.operands[kUse].value == builtins::kMatrixUseAccumulator) !=
               (to.operands[kUse].value == builtins::kMatrixUseAccumulator);
}

Expr* convertMatrix(Parser& p, Type type, Expr* value) {
    value = p.builder.convert(value, type.getScalar());
    if (p.has(Feature::CooperativeMatrixMaintenance1) && value->type != type) {
        const bool isValid =
            isAccumulatorConversion(p.types.getExtendedInfo(value->type), p.types.getExtendedInfo(type));
        return isValid ? p.builder.createInstruction(kOpConvertMatrixUse, type, {value}) : nullptr;
    }
    if (value->type != type)
        p.require(Feature::CooperativeMatrix2, value->range, "converting a cooperative matrix to another use");
    return builtins::convertMatrixUse(p.builder, value, type);
}

// Constructs `type` from the components of `arguments`. Returns null if their number does not match.
Expr* constructFromComponents(Parser& p, Type type, Exprs arguments) {
    const uint64_t count = type.isExtended() ? p.types.getExtendedInfo(type).operands[1].value : type.getRowCount();
    List<Expr*> components;
    for (Expr* argument : arguments) {
        if (components.size() >= count) return nullptr;
        const uint32_t length =
            argument->type.isExtended() ? p.types.getExtendedInfo(argument->type).getFixedLength() : 0;
        if (length == 0 && !argument->type.isNumeric()) return nullptr;
        if (length == 0) p.builder.flatten(argument, components);
        argument = p.builder.evaluateOnce(argument);
        for (uint32_t i = 0; i < length; ++i) components.push(p.arena, p.builder.extractElement(argument, i));
    }
    if (components.size() < count || (type.isExtended() && !p.types.getExtendedInfo(type).isVector())) return nullptr;
    for (Expr*& component : components)
        component = p.builder.convert(component, p.types.getElementType(type).getScalar());
    return p.builder.construct(type, Exprs(components.data(), count));
}

Expr* tryToConstruct(Parser& p, Type type, Exprs arguments) {
    if (type.isScalar() && arguments.size() == 1) {
        return p.types.hasExtendedComponents(arguments[0]->type)
                   ? p.builder.convert(p.builder.extractElement(arguments[0], 0), type.getScalar())
                   : nullptr;
    }
    if (arguments.empty() || !(type.isVector() || (type.isExtended() && type.hasComponents()))) return nullptr;
    const Type from = arguments[0]->type;
    if (arguments.size() == 1 && from.isScalar())
        return p.builder.splat(p.builder.convert(arguments[0], type.getScalar()), type);
    if (arguments.size() == 1 && type.isExtended() && from.isExtended() && from.hasComponents()) {
        if (type.isCooperativeMatrix()) return convertMatrix(p, type, arguments[0]);
        if (from.withScalar(type.getScalar()) == type) return p.builder.convert(arguments[0], type.getScalar());
    }
    return constructFromComponents(p, type, arguments);
}

}  // namespace

std::optional<IdentifierInfo> findExtendedTypeName(std::string_view spelling) {
    const Row* row = std::ranges::find(kRows, spelling, &Row::keyword);
    if (row == std::end(kRows)) return {};
    return IdentifierInfo{IdentifierKind::Type, kNoRow, row->feature, Feature::Always,
                          Type(TypeKind::Extended, static_cast<uint32_t>(row - kRows))};
}

Type parseExtendedType(Parser& p, const Token& keyword, IdentifierInfo identifier) {
    const Row& row = kRows[identifier.type.getPayload()];
    if (row.opcode == spv::OpTypeImage) return getTileImageType(p, row, keyword.name);
    const auto guard = p.enterNesting();
    p.expect(TokenKind::Less);
    const bool outer = std::exchange(p.position.greaterEndsExpression, true);
    List<TypeOperand> operands;
    do {
        operands.push(p.arena, parseOperand(p));
    } while (p.accept(TokenKind::Comma));
    p.position.greaterEndsExpression = outer;
    p.expect(TokenKind::Greater);
    if (std::ranges::any_of(operands, &Type::isError, &TypeOperand::type)) return kErrorType;

    const SourceRange range = p.getRangeFrom(keyword.loc);
    if (row.count == 0) return builtins::getTensorType(p.context, row.opcode, operands.span(), range);
    if (row.family != Scalar::Bool)
        operands[0] = {TypeOperand::Kind::Type, getScalarOfWidth(row.family, operands[0].value)};
    if (const char* reason = getOperandError(row, operands.span())) {
        p.diags.error(range, "invalid '{}' type: {}", row.keyword, reason);
        return kErrorType;
    }
    ExtendedInfo info{row.opcode, operands.span(), keyword.name, row.capability};
    if (row.feature == Feature::LongVector && info.getFixedLength() >= 2 && info.getFixedLength() <= 4) {
        return Type::makeVector(info.getComponentType().getScalar(), info.getFixedLength());
    }
    // Cooperative vectors and long vectors are the same SPIR-V type, and the long vector capability covers both.
    if (info.isVector() && p.has(Feature::LongVector)) info.capability = CapabilityLongVectorEXT;
    // Cooperative matrices require the Vulkan memory model.
    if (info.isMatrix()) p.unit->vulkanMemoryModel = true;
    return p.types.getExtended(info);
}

void skipTypeParameters(Parser& p) {
    while (!p.accept(TokenKind::Greater) && !p.at(TokenKind::Semicolon) && !p.at(TokenKind::End)) {
        if (p.at(TokenKind::LeftParen)) {
            p.skipBracketed();
        } else {
            p.advance();
        }
    }
}

Expr* constructExtended(Parser& p, Type type, Exprs arguments, SourceRange range) {
    p.builder.at(range);
    if (Expr* value = tryToConstruct(p, type, arguments)) return value;
    p.diags.error(range, "no matching constructor for '{}'", p.getTypeName(type));
    return p.error(range);
}

Expr* checkExtendedOperator(Parser& p, TokenKind op, Operands operands, SourceRange range,
                            FunctionRef<Expr*(Exprs)> apply) {
    if (std::ranges::any_of(operands, &Expr::isError)) return p.error(range);
    const Type type = (operands[0]->type.isExtended() ? operands[0] : operands[1])->type;
    const ExtendedInfo info = p.types.getExtendedInfo(type);
    const bool hasSameTypes = operands.front()->type == operands.back()->type;
    const bool isScalarProduct =
        op == TokenKind::Star && (operands.front()->type.isScalar() || operands.back()->type.isScalar());
    const bool isUnsupportedProduct = op == TokenKind::Star && info.opcode == spv::OpTypeCooperativeMatrixNV;
    const bool isComparison = op == TokenKind::EqualEqual || op == TokenKind::BangEqual;
    if (!type.hasComponents() || (isComparison && info.capability == CapabilityCooperativeVectorNV) ||
        (info.isMatrix() && !(isMatrixOperator(op) && ((hasSameTypes && !isUnsupportedProduct) || isScalarProduct)))) {
        p.diags.error(range, "invalid operands to operator '{}' on type '{}'", getTokenSpelling(op),
                      p.getTypeName(type));
        return p.error(range);
    }
    p.builder.at(range);
    if (isScalarProduct && info.isMatrix()) {
        // OpMatrixTimesScalar also applies to integer cooperative matrices.
        const size_t factor = operands[0]->type.isScalar() ? 0 : 1;
        return p.builder.evaluateInOrder(operands, [&](Exprs both) {
            Expr* scalar = p.coerce(both[factor], info.getComponentType(), "in a product");
            return scalar->isError() ? scalar
                                     : p.builder.at(range).createInstruction(spv::OpMatrixTimesScalar, type,
                                                                             {both[1 - factor], scalar});
        });
    }
    return p.builder.evaluateInOrder(operands, apply);
}

Expr* buildExtendedLength(Parser& p, Type type) {
    Builder& build = p.builder;
    const ExtendedInfo info = p.types.getExtendedInfo(type);
    if (info.isVector()) {
        const Expr* specialized = info.operands[1].specialized;
        return specialized != nullptr ? build.convert(build.clone(specialized), Scalar::I32)
                                      : build.createInteger(info.getFixedLength());
    }
    const Opcode opcode = info.opcode == OpTypeCooperativeMatrixKHR ? OpCooperativeMatrixLengthKHR
                                                                    : Opcode{spv::OpCooperativeMatrixLengthNV};
    Expr* length = build.createInstruction(opcode, kUint, {build.createZero(type)});
    // Lavapipe rejects this instruction in OpSpecConstantOp, so it is a specialization constant only in an array size.
    if (!p.position.inArraySize) length->flags.remove(ExprFlag::SpecConstant);
    return build.convert(length, Scalar::I32);
}

void checkStorable(Parser& p, Type type, SourceLoc loc) {
    if (p.types.getProperties(type).has(TypeProperty::Unstorable)) {
        p.diags.error(loc, "type '{}' is allowed only in local variables and in globals without a storage qualifier",
                      p.getTypeName(type));
    }
}

}  // namespace shadercook::glsl
