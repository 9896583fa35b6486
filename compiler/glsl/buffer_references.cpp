#include "glsl/buffer_references.h"

#include "types/layout.h"

namespace shadercook::glsl {

namespace {

// Returns the stride for pointer arithmetic. Reports a block that has no fixed size.
std::optional<uint32_t> getReferenceStride(Parser& p, Type reference, SourceRange range) {
    const Type block = p.types.getPointerInfo(reference).pointee;
    const StructInfo& info = p.types.getStructInfo(block);
    if (info.members.empty() || p.types.getProperties(block).has(TypeProperty::Unsized)) {
        p.diags.error(range, "arithmetic on buffer reference '{}', whose block has no fixed size",
                      p.getSpelling(info.name));
        return {};
    }
    // The stride excludes the padding after the last member.
    const Member& last = p.types.getMembers(p.types.applyLayout(block, info.layout)).back();
    const Extent extent =
        getExtent(p.types, last.declaredType, info.layout, last.qualifiers.flags.has(Qualifier::RowMajor));
    return roundUp(last.qualifiers.offset + extent.size, info.referenceAlignment);
}

bool isInteger(const Expr* value) { return value->type.isScalar() && value->type.hasIntegerComponents(); }

bool isIntegerConversion(const Expr* reference) {
    return reference->kind == ExprKind::Instruction && reference->opcode == spv::OpConvertUToPtr;
}

}  // namespace

Expr* dereferenceBuffer(Parser& p, Expr* reference) {
    const StructInfo& info = p.types.getStructInfo(p.types.getPointerInfo(reference->type).pointee);
    if (info.members.empty()) {
        p.diags.error(reference->range, "'{}' is declared but not yet defined", p.getSpelling(info.name))
            .note(info.loc, "declared here");
        return p.error(reference->range);
    }
    p.checkRvalueUse(reference);
    return p.builder.at(reference->range).dereference(reference);
}

Expr* convertReferenceToAddress(Parser& p, Expr* reference) {
    if (isIntegerConversion(reference)) return p.builder.makeRvalue(reference->getOperand(0));
    return p.builder.createInstruction(spv::OpConvertPtrToU, Scalar::U64, {reference});
}

Expr* convertAddressToReference(Parser& p, Type type, Expr* address) {
    if (isIntegerConversion(address)) address = address->getOperand(0);
    return p.builder.createInstruction(address->type.isScalar() ? spv::OpConvertUToPtr : spv::OpBitcast, type,
                                       {address});
}

Expr* checkReferenceArithmetic(Parser& p, TokenKind op, Expr* left, Expr* right, SourceRange range) {
    const bool isDifference = op == TokenKind::Minus && left->type == right->type;
    const bool isOffset = (op == TokenKind::Plus && isInteger(left)) ||
                          ((op == TokenKind::Plus || op == TokenKind::Minus) && isInteger(right));
    if (!isDifference && !isOffset) {
        if (left->isError() || right->isError()) return p.error(range);
        p.diags.error(range, "'{}' cannot be applied to '{}' and '{}'", getTokenSpelling(op), p.getTypeName(left->type),
                      p.getTypeName(right->type));
        return p.error(range);
    }
    const Type reference = left->type.isPointer() ? left->type : right->type;
    if (!p.require(Feature::BufferReferenceArithmetic, range, "arithmetic on buffer references")) return p.error(range);
    const std::optional<uint32_t> stride = getReferenceStride(p, reference, range);
    if (!stride) return p.error(range);

    Builder& build = p.builder.at(range);
    Expr* size = build.createInteger(*stride, Scalar::I64);
    const auto convertToBytes = [&](Expr* value) {
        if (value->type.isPointer()) return build.convert(convertReferenceToAddress(p, value), Scalar::I64);
        return build.createBinary(BinaryOp::Multiply, build.convert(value, Scalar::I64), size);
    };
    Expr* leftBytes = convertToBytes(left);
    Expr* bytes = build.createBinary(op == TokenKind::Plus ? BinaryOp::Add : BinaryOp::Subtract, leftBytes,
                                     convertToBytes(right));
    if (isDifference) return build.createBinary(BinaryOp::Divide, bytes, size);
    return convertAddressToReference(p, reference, build.convert(bytes, Scalar::U64));
}

}  // namespace shadercook::glsl
