// Bit-level built-ins: bitcasts, packing, bit counts and fields, extended arithmetic and integer dot products.
#include "builtins/builtin.h"

namespace shadercook::builtins {
namespace {

using enum BinaryOp;

constexpr Type kUint2 = Type::makeVector(Scalar::U32, 2);
constexpr Type kUint4 = Type::makeVector(Scalar::U32, 4);
constexpr Type kFloat2 = Type::makeVector(Scalar::F32, 2);

Expr* buildBinaryWithConstant(Builder& build, BinaryOp op, Expr* value, int64_t constant) {
    return build.createBinary(op, value, build.createInteger(constant, value->type));
}

Expr* buildByComponents(Builder& build, Type type, FunctionRef<Expr*(uint32_t)> componentAt) {
    OperandList components;
    for (uint32_t i = 0; i < type.getComponentCount(); ++i) components.push(componentAt(i));
    return build.construct(type, components);
}

// ---- Bitcasts and packing

Expr* expandBitcast(const BuiltinCall& call) { return call.build.bitcast(call[0], call.result); }

// pack32(), unpack8() and so on: a bitcast to components of `data` bits with the same signedness.
Expr* expandRepack(const BuiltinCall& call) {
    const Type from = call[0]->type;
    const uint32_t count = getBitWidth(from.getScalar()) * from.getComponentCount() / call.data();
    return call.build.bitcast(
        call[0], Type::makeScalarOrVector(getIntegerScalar(call.data(), isSigned(from.getScalar())), count));
}

Expr* expandAsDouble(const BuiltinCall& call) {
    Builder& build = call.build;
    Expr* low = call.evaluateOnce(0);
    Expr* high = call.evaluateOnce(1);
    return buildByComponents(build, call.result, [&](uint32_t i) {
        return build.bitcast(build.construct(kUint2, {build.extractComponent(low, i), build.extractComponent(high, i)}),
                             Scalar::F64);
    });
}

Expr* expandDoubleAsUint(const BuiltinCall& call) {
    Builder& build = call.build;
    Expr* doubles = call.evaluateOnce(0);
    OperandList stores;
    for (uint32_t i = 0; i < doubles->type.getComponentCount(); ++i) {
        Expr* words = build.evaluateOnce(build.bitcast(build.extractComponent(doubles, i), kUint2));
        for (uint32_t word = 0; word < 2; ++word) {
            stores.push(
                build.createAssign(build.extractComponent(call[1 + word], i), build.extractElement(words, word)));
        }
    }
    return build.createVoidSequence(stores);
}

Expr* expandF16ToF32(const BuiltinCall& call) {
    Builder& build = call.build;
    Expr* words = call.evaluateOnce(0);
    return buildByComponents(build, call.result, [&](uint32_t i) {
        return build.extractElement(build.createInstruction(makeGlslStdOpcode(GLSLstd450UnpackHalf2x16), kFloat2,
                                                            {build.extractComponent(words, i)}),
                                    0);
    });
}

Expr* expandF32ToF16(const BuiltinCall& call) {
    Builder& build = call.build;
    Expr* getFloatType = call.evaluateOnce(0);
    return buildByComponents(build, call.result, [&](uint32_t i) {
        Expr* pair = build.construct(kFloat2, {build.extractComponent(getFloatType, i), build.createZero(kFloat)});
        return build.createInstruction(makeGlslStdOpcode(GLSLstd450PackHalf2x16), kUint, {pair});
    });
}

Expr* expandD3dColorToUbyte4(const BuiltinCall& call) {
    constexpr uint8_t kLanes[] = {2, 1, 0, 3};
    constexpr double kScale = 255.001953;
    Builder& build = call.build;
    return build.convert(
        build.createBinary(Multiply, build.createSwizzle(call[0], kLanes), build.createNumber(kFloat, kScale)),
        Scalar::I32);
}

// Bytes are packed and unpacked with shifts, so that the module needs no 8-bit type.
Expr* buildByteShifts(Builder& build, bool isReversed) {
    return buildByComponents(build, kUint4, [&](uint32_t i) { return build.createUint(8 * (isReversed ? 3 - i : i)); });
}

Expr* buildByteUnpack(Builder& build, Expr* word, bool isSignedType) {
    Expr* words = build.splat(build.convert(word, isSignedType ? Scalar::I32 : Scalar::U32), kUint4);
    return buildBinaryWithConstant(build, ShiftRight,
                                   build.createBinary(ShiftLeft, words, buildByteShifts(build, true)), 24);
}

Expr* buildBytePack(Builder& build, Expr* bytes) {
    Expr* masked = buildBinaryWithConstant(build, And, build.convert(bytes, Scalar::U32), 0xFF);
    Expr* shifted = build.evaluateOnce(build.createBinary(ShiftLeft, masked, buildByteShifts(build, false)));
    const auto pairFrom = [&](uint32_t i) {
        return build.createBinary(Or, build.extractElement(shifted, i), build.extractElement(shifted, i + 1));
    };
    return build.createBinary(Or, pairFrom(0), pairFrom(2));
}

Expr* expandByteUnpack(const BuiltinCall& call) {
    return call.build.convert(buildByteUnpack(call.build, call[0], isSigned(call.result.getScalar())),
                              call.result.getScalar());
}

Expr* expandBytePack(const BuiltinCall& call) { return buildBytePack(call.build, call[0]); }

template <int Lowest> Expr* expandClampedBytePack(const BuiltinCall& call) {
    Builder& build = call.build;
    const Type type = call[0]->type;
    return buildBytePack(build, build.createInstruction(makeGlslStdOpcode(GLSLstd450SClamp), type,
                                                        {call[0], build.createInteger(Lowest, type),
                                                         build.createInteger(Lowest + 255, type)}));
}

// For each of four byte offsets into the source, sums the absolute differences from the reference's non-zero bytes.
Expr* expandMsad4(const BuiltinCall& call) {
    Builder& build = call.build;
    Expr* reference = build.evaluateOnce(build.convert(buildByteUnpack(build, call[0], false), Scalar::I32));
    Expr* source = call.evaluateOnce(1);
    const auto window = [&](uint32_t first) {
        if (first == 0) return build.extractElement(source, 0);
        return build.createBinary(
            Or, buildBinaryWithConstant(build, ShiftRight, build.extractElement(source, 0), 8 * first),
            buildBinaryWithConstant(build, ShiftLeft, build.extractElement(source, 1), 32 - 8 * first));
    };
    Expr* sums = buildByComponents(build, kUint4, [&](uint32_t i) {
        Expr* difference = build.createBinary(Subtract, reference,
                                              build.convert(buildByteUnpack(build, window(i), false), Scalar::I32));
        Expr* distance = build.createInstruction(makeGlslStdOpcode(GLSLstd450SAbs), reference->type, {difference});
        Expr* mask = build.convert(build.convert(reference, Scalar::Bool), Scalar::I32);
        return build.convert(build.createDot(distance, mask), Scalar::U32);
    });
    return build.createBinary(Add, call[2], sums);
}

// ---- Bit counts and bit fields. Vulkan has these instructions only for 32-bit integers.

struct WordPair {
    Expr* low;
    Expr* high;
};

WordPair splitIntoWords(Builder& build, Expr* wide) {
    wide = build.evaluateOnce(wide);
    return {build.evaluateOnce(build.convert(wide, Scalar::U32)),
            build.evaluateOnce(build.convert(buildBinaryWithConstant(build, ShiftRight, wide, 32), Scalar::U32))};
}

uint32_t getOperandBitWidth(const BuiltinCall& call) { return getBitWidth(call.generic.getScalar()); }

Expr* buildZeroExtension(const BuiltinCall& call) {
    if (getOperandBitWidth(call) == 32) return call[0];
    return call.build.convert(call.build.convert(call[0], getIntegerScalar(getOperandBitWidth(call), false)),
                              Scalar::U32);
}

// Applies the built-in's instruction to 32-bit operands.
Expr* applyToWords(const BuiltinCall& call, Expr* words) {
    return call.build.createInstruction(call.getOpcode(), call.result, {words});
}

Expr* expandBitCount(const BuiltinCall& call) {
    if (getOperandBitWidth(call) <= 32) return applyToWords(call, buildZeroExtension(call));
    const WordPair words64 = splitIntoWords(call.build, call[0]);
    return call.build.createBinary(Add, applyToWords(call, words64.low), applyToWords(call, words64.high));
}

Expr* expandFindLsb(const BuiltinCall& call) {
    if (getOperandBitWidth(call) <= 32) return applyToWords(call, buildZeroExtension(call));
    Builder& build = call.build;
    const WordPair words64 = splitIntoWords(build, call[0]);
    return build.createSelect(build.convert(words64.low, Scalar::Bool), applyToWords(call, words64.low),
                              buildBinaryWithConstant(build, Or, applyToWords(call, words64.high), 32));
}

Expr* expandFindMsb(const BuiltinCall& call) {
    Builder& build = call.build;
    const bool isSignedType = isSigned(call.generic.getScalar());
    if (getOperandBitWidth(call) <= 32)
        return applyToWords(call, build.convert(call[0], getIntegerScalar(32, isSignedType)));
    Expr* value = call.evaluateOnce(0);
    const WordPair words64 = splitIntoWords(
        build,
        isSignedType ? build.createBinary(Xor, value, buildBinaryWithConstant(build, ShiftRight, value, 63)) : value);
    const auto find = [&](Expr* words) {
        return build.createInstruction(makeGlslStdOpcode(GLSLstd450FindUMsb), call.result, {words});
    };
    return build.createSelect(build.convert(words64.high, Scalar::Bool),
                              buildBinaryWithConstant(build, Or, find(words64.high), 32), find(words64.low));
}

// In GLSL, the result for an 8- or 16-bit operand has the operand's width.
template <BuiltinLowering::Expansion Count> Expr* expandWithNarrowResult(const BuiltinCall& call) {
    BuiltinCall wide = call;
    wide.result = call.generic.withScalar(Scalar::I32);
    return call.build.convert(Count(wide), getIntegerScalar(std::min(getOperandBitWidth(call), 32U), true));
}

Expr* expandBitReverse(const BuiltinCall& call) {
    Builder& build = call.build;
    const Scalar scalar = call.generic.getScalar();
    const auto reversed = [&](Expr* words) { return build.createInstruction(spv::OpBitReverse, words->type, {words}); };
    if (getOperandBitWidth(call) == 32) return reversed(call[0]);
    if (getOperandBitWidth(call) < 32) {
        return build.convert(buildBinaryWithConstant(build, ShiftRight, reversed(buildZeroExtension(call)),
                                                     32 - getOperandBitWidth(call)),
                             scalar);
    }
    const WordPair words64 = splitIntoWords(build, call[0]);
    return build.createBinary(
        Or, buildBinaryWithConstant(build, ShiftLeft, build.convert(reversed(words64.low), scalar), 32),
        build.convert(reversed(words64.high), scalar));
}

// Shifts in two steps, because `count` may equal the bit width, for which one shift is undefined.
Expr* buildFullWidthShift(Builder& build, BinaryOp op, Expr* value, Expr* count) {
    count = build.evaluateOnce(count);
    Expr* half = build.evaluateOnce(buildBinaryWithConstant(build, ShiftRight, count, 1));
    return build.createBinary(op, build.createBinary(op, value, half), build.createBinary(Subtract, count, half));
}

// Except in long vectors, an 8- or 16-bit operand is promoted to int, so even a uint16_t field is sign-extended.
constexpr Scalars kNarrowIntegers{Scalar::I8, Scalar::U8, Scalar::I16, Scalar::U16};
constexpr Scalars kWideIntegers = kIntegers32 | Scalars{Scalar::I64, Scalar::U64};

Expr* expandBitfieldExtract(const BuiltinCall& call) {
    if (getOperandBitWidth(call) == 32) return expandToInstruction(call);
    Builder& build = call.build;
    Expr* count = call.evaluateOnce(2);
    Expr* unused =
        build.evaluateOnce(build.createBinary(Subtract, build.createInteger(getOperandBitWidth(call)), count));
    Expr* atTop = buildFullWidthShift(build, ShiftLeft, call[0], build.createBinary(Subtract, unused, call[1]));
    return build.createSelect(build.convert(count, Scalar::Bool), buildFullWidthShift(build, ShiftRight, atTop, unused),
                              build.createZero(call.result));
}

Expr* expandBitfieldInsert(const BuiltinCall& call) {
    if (getOperandBitWidth(call) == 32) return expandToInstruction(call);
    Builder& build = call.build;
    Expr* base = call.evaluateOnce(0);
    Expr* offset = call.evaluateOnce(2);
    Expr* ones = build.createUnary(
        UnaryOp::Not, buildFullWidthShift(build, ShiftLeft, build.createInteger(-1, call.result), call[3]));
    Expr* changes = build.createBinary(Xor, base, buildFullWidthShift(build, ShiftLeft, call[1], offset));
    return build.createBinary(Xor, base,
                              build.createBinary(And, changes, buildFullWidthShift(build, ShiftLeft, ones, offset)));
}

// ---- Extended arithmetic

Expr* buildExtendedArithmetic(const BuiltinCall& call) {
    return buildPairInstruction(call.build, call.getOpcode(), call.generic, call.generic, {call[0], call[1]});
}

Expr* expandCarryOrBorrow(const BuiltinCall& call) {
    Builder& build = call.build;
    Expr* parts = buildExtendedArithmetic(call);
    return build.createSequence(
        {build.createAssign(call[2], build.createMember(parts, 1)), build.createMember(parts, 0)});
}

Expr* expandMulExtended(const BuiltinCall& call) {
    Builder& build = call.build;
    Expr* parts = buildExtendedArithmetic(call);
    return build.createVoidSequence({build.createAssign(call[2], build.createMember(parts, 1)),
                                     build.createAssign(call[3], build.createMember(parts, 0))});
}

// AddUint64(): each pair of components is the low and the high word of one number.
Expr* expandAddUint64(const BuiltinCall& call) {
    Builder& build = call.build;
    if (call.generic.getRowCount() % 2 != 0)
        return call.reportError(
            call.range, formatText("requires vectors of 2 or 4 components, got {}", call.generic.getRowCount()));
    Expr* parts = buildExtendedArithmetic(call);
    Expr* carries = buildByComponents(build, call.result, [&](uint32_t i) {
        return i % 2 == 0 ? build.createUint(0) : build.extractElement(build.createMember(parts, 1), i - 1);
    });
    return build.createBinary(Add, build.createMember(parts, 0), carries);
}

// The operands' signedness selects the opcode. A scalar operand holds four packed bytes.
Expr* expandIntegerDot(const BuiltinCall& call) {
    Builder& build = call.build;
    const Type a = call[0]->type;
    const bool leftSigned = isSigned(a.getScalar());
    const bool rightSigned = isSigned(call[1]->type.getScalar());
    const bool accumulates = call.arguments.size() == 3;
    const int variant = leftSigned != rightSigned ? spv::OpSUDot : leftSigned ? spv::OpSDot : spv::OpUDot;
    const auto opcode = static_cast<Opcode>(accumulates ? variant + spv::OpSDotAccSat - spv::OpSDot : variant);

    const bool swaps = rightSigned && !leftSigned;
    OperandList operands({call[swaps ? 1 : 0], call[swaps ? 0 : 1]});
    if (accumulates) operands.push(call[2]);
    if (a.isScalar()) operands.push(build.createLiteral(spv::PackedVectorFormatPackedVectorFormat4x8Bit));
    return build.createInstruction(opcode, call.result, operands);
}

// The flags in the `data` of an integer dot product
constexpr uint32_t kPacked = 1;
constexpr uint32_t kAccumulates = 2;

bool buildIntegerDotSignature(const SignatureRequest& request, Signature& signature) {
    const Type a = request.arguments.front()->type;
    const Type b = request.arguments[request.arguments.size() > 1 ? 1 : 0]->type;
    const bool isPacked = (request.builtin.lowering.data & kPacked) != 0;
    if (!a.hasIntegerComponents() || !b.hasIntegerComponents() || (!isPacked && !a.isVector())) return false;

    const uint32_t width = isPacked ? 32 : std::max(getBitWidth(a.getScalar()), getBitWidth(b.getScalar()));
    for (const Type operand : {a, b}) {
        signature.addParameter(Type::makeScalarOrVector(getIntegerScalar(width, isSigned(operand.getScalar())),
                                                        isPacked ? 1 : a.getRowCount()));
    }
    signature.result = getIntegerScalar(std::max(width, 32U), isSigned(a.getScalar()) || isSigned(b.getScalar()));
    if ((request.builtin.lowering.data & kAccumulates) != 0) signature.addParameter(signature.result);
    return true;
}

Expr* expandDot4Add(const BuiltinCall& call) {
    Builder& build = call.build;
    Expr* format = build.createLiteral(spv::PackedVectorFormatPackedVectorFormat4x8Bit);
    return build.createBinary(Add, build.createInstruction(call.getOpcode(), call.result, {call[0], call[1], format}),
                              call[2]);
}

using enum Shapes;
using enum Feature;

constexpr Scalars kAny32 = kIntegers32 | Scalar::F32;
constexpr Scalars kIntegers16{Scalar::I16, Scalar::U16};
constexpr Scalars kAny16 = kIntegers16 | Scalar::F16;
constexpr Scalars kIntegers8{Scalar::I8, Scalar::U8};
constexpr Scalars kIntegers64{Scalar::I64, Scalar::U64};

constexpr OpcodesByScalarClass kFindMsb{spv::OpNop, GLSLstd450FindSMsb, GLSLstd450FindUMsb};

constexpr Builtin kBitBuiltins[] = {
    {"floatBitsToInt", "", "highp intN(floatN)", expandBitcast, BitEncoding},
    {"floatBitsToUint", "", "highp uintN(floatN)", expandBitcast, BitEncoding},
    {"intBitsToFloat", "", "highp floatN(intN)", expandBitcast, BitEncoding},
    {"uintBitsToFloat", "", "highp floatN(uintN)", expandBitcast, BitEncoding},
    {"doubleBitsToInt64", "", "longN(doubleN)", expandBitcast, Int64},
    {"doubleBitsToUint64", "", "ulongN(doubleN)", expandBitcast, Int64},
    {"int64BitsToDouble", "", "doubleN(longN)", expandBitcast, Int64},
    {"uint64BitsToDouble", "", "doubleN(ulongN)", expandBitcast, Int64},
    {"float16BitsToInt16", "", "shortN(halfN)", expandBitcast, Int16Storage},
    {"float16BitsToUint16", "", "ushortN(halfN)", expandBitcast, Int16Storage},
    {"int16BitsToFloat16", "", "halfN(shortN)", expandBitcast, Int16Storage},
    {"uint16BitsToFloat16", "", "halfN(ushortN)", expandBitcast, Int16Storage},
    {"halfBitsToInt16", "", "shortN(halfN)", expandBitcast, Int16Storage},
    {"halfBitsToUint16", "", "ushortN(halfN)", expandBitcast, Int16Storage},
    {"int16BitsToHalf", "", "halfN(shortN)", expandBitcast, Int16Storage},
    {"uint16BitsToHalf", "", "halfN(ushortN)", expandBitcast, Int16Storage},
    {"", "asfloat", {"floatN(exact T)", kAny32}, expandBitcast},
    {"", "asint", {"intN(exact T)", kAny32}, expandBitcast},
    {"", "asuint", {"uintN(exact T)", kAny32}, expandBitcast},
    {"", "asuint", "void(doubleN, out uintN, out uintN)", expandDoubleAsUint},
    {"", "asdouble", "doubleN(uintN, uintN)", expandAsDouble},
    {"", "asfloat16", {"halfN(exact T)", kAny16}, expandBitcast},
    {"", "asint16", {"shortN(exact T)", kAny16}, expandBitcast},
    {"", "asuint16", {"ushortN(exact T)", kAny16}, expandBitcast},

    {"packUnorm2x16", "", "highp uint(float2)", GLSLstd450PackUnorm2x16, Packing2x16},
    {"packSnorm2x16", "", "highp uint(float2)", GLSLstd450PackSnorm2x16, Packing2x16},
    {"packHalf2x16", "", "highp uint(float2)", GLSLstd450PackHalf2x16, Packing2x16},
    {"packUnorm4x8", "", "highp uint(float4)", GLSLstd450PackUnorm4x8, Packing4x8},
    {"packSnorm4x8", "", "highp uint(float4)", GLSLstd450PackSnorm4x8, Packing4x8},
    {"packDouble2x32", "", "double(uint2)", GLSLstd450PackDouble2x32, Double},
    {"unpackUnorm2x16", "", "highp float2(uint)", GLSLstd450UnpackUnorm2x16, Packing2x16},
    {"unpackSnorm2x16", "", "highp float2(uint)", GLSLstd450UnpackSnorm2x16, Packing2x16},
    {"unpackHalf2x16", "", "highp float2(uint)", GLSLstd450UnpackHalf2x16, Packing2x16},
    {"unpackUnorm4x8", "", "highp float4(uint)", GLSLstd450UnpackUnorm4x8, Packing4x8},
    {"unpackSnorm4x8", "", "highp float4(uint)", GLSLstd450UnpackSnorm4x8, Packing4x8},
    {"unpackDouble2x32", "", "highp uint2(double)", GLSLstd450UnpackDouble2x32, Double},
    {"packFloat2x16", "", "highp uint(half2)", expandBitcast, Float16Storage},
    {"packInt2x16", "", "highp int(short2)", expandBitcast, Int16Storage},
    {"packUint2x16", "", "highp uint(ushort2)", expandBitcast, Int16Storage},
    {"packInt4x16", "", "long(short4)", expandBitcast, Int16Storage},
    {"packUint4x16", "", "ulong(ushort4)", expandBitcast, Int16Storage},
    {"packInt2x32", "", "long(int2)", expandBitcast, Int64},
    {"packUint2x32", "", "ulong(uint2)", expandBitcast, Int64},
    {"unpackFloat2x16", "", "half2(uint)", expandBitcast, Float16Storage},
    {"unpackInt2x16", "", "short2(int)", expandBitcast, Int16Storage},
    {"unpackUint2x16", "", "ushort2(uint)", expandBitcast, Int16Storage},
    {"unpackInt4x16", "", "short4(long)", expandBitcast, Int16Storage},
    {"unpackUint4x16", "", "ushort4(ulong)", expandBitcast, Int16Storage},
    {"unpackInt2x32", "", "highp int2(long)", expandBitcast, Int64},
    {"unpackUint2x32", "", "highp uint2(ulong)", expandBitcast, Int64},
    {"pack16", "", {"any(S2)", kIntegers8}, {expandRepack, {}, 16}, ExplicitArithmetic},
    {"pack32", "", {"highp any(S4)", kIntegers8}, {expandRepack, {}, 32}, ExplicitArithmetic},
    {"pack32", "", {"highp any(S2)", kIntegers16}, {expandRepack, {}, 32}, ExplicitArithmetic},
    {"pack64", "", {"any(S4)", kIntegers16}, {expandRepack, {}, 64}, ExplicitArithmetic},
    {"pack64", "", {"any(S2)", kIntegers32}, {expandRepack, {}, 64}, ExplicitArithmetic},
    {"unpack8", "", {"any(S)", kIntegers16 | kIntegers32}, {expandRepack, {}, 8}, ExplicitArithmetic},
    {"unpack16", "", {"any(S)", kIntegers32 | kIntegers64}, {expandRepack, {}, 16}, ExplicitArithmetic},
    {"unpack32", "", {"highp any(S)", kIntegers64}, {expandRepack, {}, 32}, ExplicitArithmetic},
    {"", "f16tof32", "floatN(uintN)", expandF16ToF32},
    {"", "f32tof16", "uintN(floatN)", expandF32ToF16},
    {"", "D3DCOLORtoUBYTE4", "int4(float4)", expandD3dColorToUbyte4},
    {"", "pack_u8", {"uint(S4)", kIntegers16 | kIntegers32}, expandBytePack},
    {"", "pack_s8", {"uint(S4)", kIntegers16 | kIntegers32}, expandBytePack},
    {"", "pack_clamp_u8", {"uint(S4)", {Scalar::I16, Scalar::I32}}, expandClampedBytePack<0>},
    {"", "pack_clamp_s8", {"uint(S4)", {Scalar::I16, Scalar::I32}}, expandClampedBytePack<-128>},
    {"", "unpack_u8u16", "ushort4(uint)", expandByteUnpack},
    {"", "unpack_s8s16", "short4(uint)", expandByteUnpack},
    {"", "unpack_u8u32", "uint4(uint)", expandByteUnpack},
    {"", "unpack_s8s32", "int4(uint)", expandByteUnpack},
    {"", "msad4", "uint4(uint, uint2, uint4)", expandMsad4},

    {"bitCount",
     "",
     {"intN(T)", kIntegers},
     {expandWithNarrowResult<expandBitCount>, spv::OpBitCount},
     IntegerFunctions},
    {"findLSB",
     "",
     {"intN(T)", kIntegers},
     {expandWithNarrowResult<expandFindLsb>, GLSLstd450FindILsb},
     IntegerFunctions},
    {"findMSB", "", {"highp intN(T)", kIntegers}, {expandWithNarrowResult<expandFindMsb>, kFindMsb}, IntegerFunctions},
    {"", "countbits", {"uintN(T)", kIntegers}, {expandBitCount, spv::OpBitCount}},
    {"", "firstbitlow", {"uintN(T)", kIntegers}, {expandFindLsb, GLSLstd450FindILsb}},
    {"", "firstbithigh", {"uintN(T)", kIntegers}, {expandFindMsb, kFindMsb}},
    {"bitfieldReverse", "reversebits", {"highp T(T)", kIntegers}, expandBitReverse, IntegerFunctions},
    {"bitfieldExtract",
     "",
     {"first T(T, int, int)", kWideIntegers},
     {expandBitfieldExtract, {spv::OpNop, spv::OpBitFieldSExtract, spv::OpBitFieldUExtract}},
     IntegerFunctions},
    {"bitfieldExtract", "", {"T(T, int, int)", kNarrowIntegers}, expandBitfieldExtract, LongVector},
    {"bitfieldInsert",
     "",
     {"T(T, T, int, int)", kWideIntegers},
     {expandBitfieldInsert, spv::OpBitFieldInsert},
     IntegerFunctions},
    {"bitfieldInsert", "", {"T(T, T, int, int)", kNarrowIntegers}, expandBitfieldInsert, LongVector},

    {"uaddCarry", "", {"highp T(T, T, out T)", kUnsigned}, {expandCarryOrBorrow, spv::OpIAddCarry}, IntegerFunctions},
    {"usubBorrow", "", {"highp T(T, T, out T)", kUnsigned}, {expandCarryOrBorrow, spv::OpISubBorrow}, IntegerFunctions},
    {"umulExtended",
     "",
     {"void(T, T, out T, out T)", kUnsigned},
     {expandMulExtended, spv::OpUMulExtended},
     IntegerFunctions},
    {"imulExtended",
     "",
     {"void(T, T, out T, out T)", kSigned},
     {expandMulExtended, spv::OpSMulExtended},
     IntegerFunctions},
    {"", "AddUint64", {"T(T, T)", Scalar::U32, Vector}, {expandAddUint64, spv::OpIAddCarry}},

    {"dotEXT", "", buildIntegerDotSignature, expandIntegerDot, IntegerDotProduct},
    {"dotAccSatEXT", "", buildIntegerDotSignature, {expandIntegerDot, {}, kAccumulates}, IntegerDotProduct},
    {"dotPacked4x8EXT", "", buildIntegerDotSignature, {expandIntegerDot, {}, kPacked}, IntegerDotProduct},
    {"dotPacked4x8AccSatEXT",
     "",
     buildIntegerDotSignature,
     {expandIntegerDot, {}, kPacked | kAccumulates},
     IntegerDotProduct},
    {"", "dot4add_u8packed", "uint(uint, uint, uint)", {expandDot4Add, spv::OpUDot}},
    {"", "dot4add_i8packed", "int(uint, uint, int)", {expandDot4Add, spv::OpSDot}},
};

}  // namespace

BuiltinTable getBitBuiltins() { return kBitBuiltins; }

}  // namespace shadercook::builtins
