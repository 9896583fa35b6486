// Built-ins for the storage-only float types: bfloat16, and those of 8, 6 and 4 bits.
#include "builtins/builtin.h"
#include "builtins/cooperative.h"

namespace shadercook::builtins {
namespace {

// The lowering's `data` is the result's or the packed Scalar, with the component count in the bits above it.
constexpr uint32_t kCountShift = 8;

Scalar getTargetScalar(const BuiltinCall& call) { return static_cast<Scalar>(call.data() & ((1U << kCountShift) - 1)); }

Expr* expandSmallFloatBitcast(const BuiltinCall& call) {
    return call.build.bitcast(call[0], call.generic.withScalar(getTargetScalar(call)));
}

Expr* expandBitcastExtract(const BuiltinCall& call) {
    return call.build.createInstruction(newspv::OpBitcastExtractEXT, call.generic.withScalar(getTargetScalar(call)),
                                        call.arguments);
}

Expr* expandSaturatedConvert(const BuiltinCall& call) {
    Builder& build = call.build;
    TypeTable& types = call.context().types;
    const auto componentOf = [&](Type type) {
        return type.isScalar() ? type : type.isAggregate() ? kVoid : types.getElementType(type);
    };
    const Type to = componentOf(call[0]->type);
    Expr* value = call[1]->type.hasIntegerComponents() ? build.convert(call[1], Scalar::F32) : call[1];
    const Type from = componentOf(value->type);
    if ((to == Type(Scalar::E5M2) || to == Type(Scalar::E4M3)) && from.hasFloatComponents() && from != to) {
        const Type type = value->type.withScalar(to.getScalar());
        value = convertMatrixUse(build, build.createInstruction(kOpSaturatedConvert, type, {value}), call[0]->type);
        if (value != nullptr) return build.createVoidSequence({build.createAssign(call[0], value)});
    }
    return call.reportError(
        call.range,
        formatText(
            "cannot convert '{}' to '{}': the result must be 'floate5m2_t' or 'floate4m3_t' in the operand's shape",
            call.context().getTypeName(call[1]->type), call.context().getTypeName(call[0]->type)));
}

// Six-bit floats pack into three integers, and the others into as few as possible.
bool buildPackingSignature(const SignatureRequest& request, Signature& signature) {
    const uint32_t count = request.builtin.lowering.data >> kCountShift;
    const auto scalar = static_cast<Scalar>(request.builtin.lowering.data - (count << kCountShift));
    const uint32_t bits = count * getBitWidth(scalar);
    const uint32_t wordCount = bits % 3 == 0 ? 3 : (bits + 31) / 32;
    const TypeOperand operands[] = {{TypeOperand::Kind::Type, scalar}, TypeOperand::makeConstant(count)};
    const Type floatVector = count <= 4 ? Type::makeVector(scalar, count)
                                        : request.context.types.getExtended({newspv::OpTypeVectorIdEXT, operands,
                                                                             request.context.names.intern("vector"),
                                                                             newspv::CapabilityLongVectorEXT});
    const Type words = Type::makeScalarOrVector(getIntegerScalar(bits / wordCount, false), wordCount);
    const bool packs = request.builtin.glsl.starts_with("pack");
    signature.addParameter(packs ? floatVector : words);
    signature.result = packs ? words : floatVector;
    return true;
}

constexpr Builtin makeBitcast(std::string_view name, Scalar from, Scalar to, Feature feature) {
    Builtin builtin{name, "", "any(T)", {expandSmallFloatBitcast, {}, static_cast<uint32_t>(to)}, feature};
    builtin.prototype.scalars = from;
    return builtin;
}

constexpr Builtin makeBitcastExtract(std::string_view name, Scalar to, Feature feature) {
    return {name, "", {"any(T, uint)", kUnsigned}, {expandBitcastExtract, {}, static_cast<uint32_t>(to)}, feature};
}

constexpr Builtin makePackOrUnpack(std::string_view name, Scalar scalar, uint32_t count, Feature feature) {
    return {name,
            "",
            buildPackingSignature,
            {expandToInstruction, spv::OpBitcast, static_cast<uint32_t>(scalar) | count << kCountShift},
            feature};
}

using enum Scalar;
using enum Feature;

constexpr Builtin kSmallFloatBuiltins[] = {
    makeBitcast("bfloat16BitsToIntEXT", BF16, I16, BFloat16),
    makeBitcast("bfloat16BitsToUintEXT", BF16, U16, BFloat16),
    makeBitcast("intBitsToBFloat16EXT", I16, BF16, BFloat16),
    makeBitcast("uintBitsToBFloat16EXT", U16, BF16, BFloat16),
    makeBitcast("floate5m2BitsToIntEXT", E5M2, I8, FloatE5M2),
    makeBitcast("floate5m2BitsToUintEXT", E5M2, U8, FloatE5M2),
    makeBitcast("intBitsToFloate5m2EXT", I8, E5M2, FloatE5M2),
    makeBitcast("uintBitsToFloate5m2EXT", U8, E5M2, FloatE5M2),
    makeBitcast("floate4m3BitsToIntEXT", E4M3, I8, FloatE4M3),
    makeBitcast("floate4m3BitsToUintEXT", E4M3, U8, FloatE4M3),
    makeBitcast("intBitsToFloate4m3EXT", I8, E4M3, FloatE4M3),
    makeBitcast("uintBitsToFloate4m3EXT", U8, E4M3, FloatE4M3),
    makeBitcast("floatue8m0BitsToIntEXT", UE8M0, I8, FloatUE8M0),
    makeBitcast("floatue8m0BitsToUintEXT", UE8M0, U8, FloatUE8M0),
    makeBitcast("intBitsToFloatue8m0EXT", I8, UE8M0, FloatUE8M0),
    makeBitcast("uintBitsToFloatue8m0EXT", U8, UE8M0, FloatUE8M0),
    {"saturatedConvertEXT", "", "void(out any, any)", expandSaturatedConvert, SaturatedConvert},

    makeBitcastExtract("bitcastExtractfe2m1EXT", E2M1, FloatE2M1),
    makePackOrUnpack("packFloat2xfe2m1EXT", E2M1, 2, FloatE2M1),
    makePackOrUnpack("unpackFloat2xfe2m1EXT", E2M1, 2, FloatE2M1),
    makePackOrUnpack("packFloat4xfe2m1EXT", E2M1, 4, FloatE2M1),
    makePackOrUnpack("unpackFloat4xfe2m1EXT", E2M1, 4, FloatE2M1),
    makePackOrUnpack("packFloat8xfe2m1EXT", E2M1, 8, FloatE2M1),
    makePackOrUnpack("unpackFloat8xfe2m1EXT", E2M1, 8, FloatE2M1),
    makePackOrUnpack("packFloat16xfe2m1EXT", E2M1, 16, FloatE2M1),
    makePackOrUnpack("unpackFloat16xfe2m1EXT", E2M1, 16, FloatE2M1),

    makeBitcastExtract("bitcastExtractfe2m3EXT", E2M3, FloatE2M3),
    makePackOrUnpack("packFloat4xfe2m3EXT", E2M3, 4, FloatE2M3),
    makePackOrUnpack("unpackFloat4xfe2m3EXT", E2M3, 4, FloatE2M3),
    makePackOrUnpack("packFloat8xfe2m3EXT", E2M3, 8, FloatE2M3),
    makePackOrUnpack("unpackFloat8xfe2m3EXT", E2M3, 8, FloatE2M3),
    makePackOrUnpack("packFloat16xfe2m3EXT", E2M3, 16, FloatE2M3),
    makePackOrUnpack("unpackFloat16xfe2m3EXT", E2M3, 16, FloatE2M3),

    makeBitcastExtract("bitcastExtractfe3m2EXT", E3M2, FloatE3M2),
    makePackOrUnpack("packFloat4xfe3m2EXT", E3M2, 4, FloatE3M2),
    makePackOrUnpack("unpackFloat4xfe3m2EXT", E3M2, 4, FloatE3M2),
    makePackOrUnpack("packFloat8xfe3m2EXT", E3M2, 8, FloatE3M2),
    makePackOrUnpack("unpackFloat8xfe3m2EXT", E3M2, 8, FloatE3M2),
    makePackOrUnpack("packFloat16xfe3m2EXT", E3M2, 16, FloatE3M2),
    makePackOrUnpack("unpackFloat16xfe3m2EXT", E3M2, 16, FloatE3M2),
};

}  // namespace

BuiltinTable getSmallFloatBuiltins() { return kSmallFloatBuiltins; }

}  // namespace shadercook::builtins
