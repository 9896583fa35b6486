// Trigonometry, exponentials, common functions, geometry, matrices and comparisons.
#include <algorithm>
#include <numbers>

#include "builtins/builtin.h"

namespace shadercook::builtins {
namespace {

using enum BinaryOp;

Expr* buildGlslStd(const BuiltinCall& call, GLSLstd450 instruction, Operands operands) {
    return call.build.createInstruction(makeGlslStdOpcode(instruction), operands[0]->type, operands);
}

Expr* buildConstant(const BuiltinCall& call, double value) { return call.build.createNumber(call.generic, value); }

template <BinaryOp Op> Expr* expandBinaryOperator(const BuiltinCall& call) {
    return call.build.createBinary(Op, call[0], call[1]);
}

// ---- Common functions

Expr* expandAbs(const BuiltinCall& call) {
    return getScalarClass(call.generic.getScalar()) == ScalarClass::Unsigned ? call[0] : expandToInstruction(call);
}

Expr* expandHlslSign(const BuiltinCall& call) {
    Builder& build = call.build;
    const bool isUnsigned = getScalarClass(call.generic.getScalar()) == ScalarClass::Unsigned;
    Expr* sign = isUnsigned ? build.convert(call[0], Scalar::Bool)
                            : build.createInstruction(call.getOpcode(), call.generic, {call[0]});
    return build.convert(sign, Scalar::I32);
}

Expr* expandSaturate(const BuiltinCall& call) {
    return buildGlslStd(call, GLSLstd450NClamp, {call[0], buildConstant(call, 0), buildConstant(call, 1)});
}

Expr* expandRcp(const BuiltinCall& call) { return call.build.createBinary(Divide, buildConstant(call, 1), call[0]); }

Expr* expandLog10(const BuiltinCall& call) {
    constexpr double kLog10Of2 = std::numbers::ln2 / std::numbers::ln10;
    return call.build.createBinary(Multiply, buildGlslStd(call, GLSLstd450Log2, {call[0]}),
                                   buildConstant(call, kLog10Of2));
}

Expr* expandMad(const BuiltinCall& call) {
    if (!call.generic.hasFloatComponents())
        return call.build.createBinary(Add, call.build.createBinary(Multiply, call[0], call[1]), call[2]);
    // As under DXC, so that every mad() of the same operands rounds alike.
    Expr* result = buildGlslStd(call, GLSLstd450Fma, call.arguments);
    if (!result->isConstant()) result->flags.add(ExprFlag::NoContraction);
    return result;
}

// Pow is undefined for a negative base, but in DXIL pow(x, 2) is x * x, and shaders rely on that.
Expr* expandHlslPow(const BuiltinCall& call) {
    if (!call[1]->isConstant() || call[1]->constant != call.context().constants.getFromDouble(call[1]->type, 2))
        return expandToInstruction(call);
    Expr* base = call.evaluateOnce(0);
    return call.build.createBinary(Multiply, base, base);
}

Expr* expandHlslLdexp(const BuiltinCall& call) {
    return call.build.createBinary(Multiply, call[0], buildGlslStd(call, GLSLstd450Exp2, {call[1]}));
}

// Returns the first member of the instruction's result, and stores the second in the output argument.
Expr* expandModfOrFrexp(const BuiltinCall& call) {
    Builder& build = call.build;
    const Type type = call.generic;
    const bool hasExponent = call.getOpcode() == makeGlslStdOpcode(GLSLstd450FrexpStruct);
    Expr* parts = buildPairInstruction(build, call.getOpcode(), type, hasExponent ? type.withScalar(Scalar::I32) : type,
                                       {call[0]});
    Expr* store = build.createAssign(call[1], build.convert(build.createMember(parts, 1), call[1]->type.getScalar()));
    return build.createSequence({store, build.createMember(parts, 0)});
}

Expr* expandSinCos(const BuiltinCall& call) {
    Builder& build = call.build;
    Expr* angle = call.evaluateOnce(0);
    Expr* sine = build.createAssign(call[1], buildGlslStd(call, GLSLstd450Sin, {angle}));
    return build.createVoidSequence({sine, build.createAssign(call[2], buildGlslStd(call, GLSLstd450Cos, {angle}))});
}

Expr* expandIsFinite(const BuiltinCall& call) {
    Builder& build = call.build;
    Expr* x = call.evaluateOnce(0);
    Expr* isNan = build.createInstruction(spv::OpIsNan, call.result, {x});
    return build.createUnary(UnaryOp::Not,
                             build.createBinary(Or, isNan, build.createInstruction(spv::OpIsInf, call.result, {x})));
}

// Tests the exponent bits, since arithmetic may flush a subnormal number to zero.
Expr* expandIsNormal(const BuiltinCall& call) {
    Builder& build = call.build;
    const uint32_t width = getBitWidth(call.generic.getScalar());
    const Type word = call.generic.withScalar(getIntegerScalar(width, false));
    Expr* mask = build.createInteger(width == 16 ? 0x7C00 : 0x7F800000, word);
    Expr* exponent = build.evaluateOnce(build.createBinary(And, build.bitcast(call[0], word), mask));
    return build.createBinary(And, build.createBinary(NotEqual, exponent, build.createZero(word)),
                              build.createBinary(NotEqual, exponent, mask));
}

Expr* expandBooleanMix(const BuiltinCall& call) { return call.build.createSelect(call[2], call[1], call[0]); }
Expr* expandSelect(const BuiltinCall& call) { return call.build.createSelect(call[0], call[1], call[2]); }
Expr* expandAny(const BuiltinCall& call) { return call.build.createAny(call.build.convert(call[0], Scalar::Bool)); }
Expr* expandAll(const BuiltinCall& call) { return call.build.createAll(call.build.convert(call[0], Scalar::Bool)); }

constexpr OpcodesByScalarClass kMin{GLSLstd450FMin, GLSLstd450SMin, GLSLstd450UMin};
constexpr OpcodesByScalarClass kMax{GLSLstd450FMax, GLSLstd450SMax, GLSLstd450UMax};
constexpr OpcodesByScalarClass kClamp{GLSLstd450FClamp, GLSLstd450SClamp, GLSLstd450UClamp};

Expr* expandTrinaryMinMax(const BuiltinCall& call) {
    Expr* first = call.build.createInstruction(call.getOpcode(), call.result, {call[0], call[1]});
    return call.build.createInstruction(call.getOpcode(), call.result, {first, call[2]});
}

Expr* expandMid3(const BuiltinCall& call) {
    const auto buildMinMax = [&](OpcodesByScalarClass opcodes, Operands operands) {
        return call.build.createInstruction(opcodes[call.generic.getScalar()], call.result, operands);
    };
    Expr* a = call.evaluateOnce(0);
    Expr* b = call.evaluateOnce(1);
    return buildMinMax(kClamp, {call[2], buildMinMax(kMin, {a, b}), buildMinMax(kMax, {a, b})});
}

// ---- Geometry and matrices

Expr* expandDot(const BuiltinCall& call) { return call.build.createDot(call[0], call[1]); }
Expr* expandTranspose(const BuiltinCall& call) { return call.build.transpose(call[0]); }

Expr* expandDeterminant(const BuiltinCall& call) {
    return call.generic.getComponentCount() == 1 ? call.build.extractComponent(call[0], 0) : expandToInstruction(call);
}

Expr* expandOuterProduct(const BuiltinCall& call) {
    const Type type =
        Type::makeMatrix(call.generic.getScalar(), call[1]->type.getRowCount(), call[0]->type.getRowCount());
    return call.build.createInstruction(spv::OpOuterProduct, type, call.arguments);
}

// An HLSL matrix is the transpose of SPIR-V's, so the operands swap. The larger inner dimension is truncated.
Expr* expandMul(const BuiltinCall& call) {
    Builder& build = call.build;
    const Type a = call[0]->type;
    const Type b = call[1]->type;
    if (a.isScalar() || b.isScalar()) return build.createBinary(Multiply, call[0], call[1]);

    const Scalar scalar = a.getScalar();
    const uint32_t inner = std::min(a.getRowCount(), b.isMatrix() ? b.getColumnCount() : b.getRowCount());
    const Type vector = Type::makeVector(scalar, inner);
    Expr* left = build.reshape(call[0], a.isMatrix() ? Type::makeMatrix(scalar, a.getColumnCount(), inner) : vector);
    Expr* right = build.reshape(call[1], b.isMatrix() ? Type::makeMatrix(scalar, inner, b.getRowCount()) : vector);
    return build.createProduct(right, left);
}

Expr* expandLit(const BuiltinCall& call) {
    Builder& build = call.build;
    Expr* normalDotLight = call.evaluateOnce(0);
    Expr* normalDotHalfVector = call.evaluateOnce(1);
    Expr* zero = buildConstant(call, 0);
    Expr* isBackFacing =
        build.createBinary(Less, buildGlslStd(call, GLSLstd450FMin, {normalDotLight, normalDotHalfVector}), zero);
    Expr* specular =
        build.createSelect(isBackFacing, zero, buildGlslStd(call, GLSLstd450Pow, {normalDotHalfVector, call[2]}));
    return build.construct(
        call.result, {buildConstant(call, 1), buildGlslStd(call, GLSLstd450FMax, {normalDotLight, zero}), specular,
                      buildConstant(call, 1)});
}

Expr* expandDst(const BuiltinCall& call) {
    Builder& build = call.build;
    Expr* a = call.evaluateOnce(0);
    Expr* b = call.evaluateOnce(1);
    Expr* y = build.createBinary(Multiply, build.extractElement(a, 1), build.extractElement(b, 1));
    return build.construct(call.result,
                           {buildConstant(call, 1), y, build.extractElement(a, 2), build.extractElement(b, 3)});
}

// dot2add(): the products and their sum have 32 bits, so they may exceed the range of a half.
Expr* expandDot2Add(const BuiltinCall& call) {
    Builder& build = call.build;
    const Scalar half = call.getOptions().hlsl.native16Bit ? Scalar::F16 : Scalar::F32;
    const auto widen = [&](Expr* operand) { return build.convert(build.convert(operand, half), Scalar::F32); };
    return build.createBinary(Add, build.createDot(widen(call[0]), widen(call[1])), call[2]);
}

using enum Shapes;
using enum Feature;

constexpr Prototype kUnaryWithoutDouble{"T(T)", kFloats16And32};
constexpr Prototype kBinaryWithoutDouble{"T(T, T)", kFloats16And32};
constexpr Prototype kTernaryWithoutDouble{"T(T, T, T)", kFloats16And32};
constexpr Prototype kUnary{"T(T)", kFloats};
constexpr Prototype kBinary{"T(T, T)", kFloats};
constexpr Prototype kTernary{"T(T, T, T)", kFloats};
constexpr Prototype kClassification{"boolN(T)", kFloats};
constexpr Prototype kBinaryNumbers{"T(T, T)", kNumbers};
constexpr Prototype kTernaryNumbers{"T(T, T, T)", kNumbers};
constexpr Prototype kOrdering{"boolN(T, T)", kNumbers, Vector};
constexpr Prototype kEquality{"boolN(T, T)", kAnyScalar, Vector};
constexpr OpcodesByScalarClass kAbs{GLSLstd450FAbs, GLSLstd450SAbs};
constexpr OpcodesByScalarClass kSign{GLSLstd450FSign, GLSLstd450SSign};

// Few HLSL intrinsics have an overload for doubles. The others convert a double to a float, as under DXC.
constexpr Builtin kMathBuiltins[] = {
    {"radians", "radians", kUnaryWithoutDouble, GLSLstd450Radians},
    {"degrees", "degrees", kUnaryWithoutDouble, GLSLstd450Degrees},
    {"sin", "sin", kUnaryWithoutDouble, GLSLstd450Sin},
    {"cos", "cos", kUnaryWithoutDouble, GLSLstd450Cos},
    {"tan", "tan", kUnaryWithoutDouble, GLSLstd450Tan},
    {"asin", "asin", kUnaryWithoutDouble, GLSLstd450Asin},
    {"acos", "acos", kUnaryWithoutDouble, GLSLstd450Acos},
    {"atan", "atan", kUnaryWithoutDouble, GLSLstd450Atan},
    {"atan", "atan2", kBinaryWithoutDouble, GLSLstd450Atan2},
    {"sinh", "sinh", kUnaryWithoutDouble, GLSLstd450Sinh, Glsl130},
    {"cosh", "cosh", kUnaryWithoutDouble, GLSLstd450Cosh, Glsl130},
    {"tanh", "tanh", kUnaryWithoutDouble, GLSLstd450Tanh, Glsl130},
    {"asinh", "", kUnaryWithoutDouble, GLSLstd450Asinh, Glsl130},
    {"acosh", "", kUnaryWithoutDouble, GLSLstd450Acosh, Glsl130},
    {"atanh", "", kUnaryWithoutDouble, GLSLstd450Atanh, Glsl130},
    {"", "sincos", {"void(T, out T, out T)", kFloats16And32}, expandSinCos},

    {"pow", "", kBinaryWithoutDouble, GLSLstd450Pow},
    {"", "pow", kBinaryWithoutDouble, {expandHlslPow, GLSLstd450Pow}},
    {"exp", "exp", kUnaryWithoutDouble, GLSLstd450Exp},
    {"log", "log", kUnaryWithoutDouble, GLSLstd450Log},
    {"exp2", "exp2", kUnaryWithoutDouble, GLSLstd450Exp2},
    {"log2", "log2", kUnaryWithoutDouble, GLSLstd450Log2},
    {"", "log10", kUnaryWithoutDouble, expandLog10},
    {"sqrt", "", kUnary, GLSLstd450Sqrt},
    {"", "sqrt", kUnaryWithoutDouble, GLSLstd450Sqrt},
    {"inversesqrt", "", kUnary, GLSLstd450InverseSqrt},
    {"", "rsqrt", kUnaryWithoutDouble, GLSLstd450InverseSqrt},
    {"", "rcp", kUnary, expandRcp},

    {"abs", "", {"T(T)", kFloats | kSigned}, kAbs},
    {"", "abs", {"T(T)", kNumbers}, {expandAbs, kAbs}},
    {"sign", "", {"T(T)", kFloats | kSigned}, kSign},
    {"", "sign", {"intN(T)", kNumbers}, {expandHlslSign, kSign}},
    {"floor", "", kUnary, GLSLstd450Floor},
    {"", "floor", kUnaryWithoutDouble, GLSLstd450Floor},
    {"ceil", "", kUnary, GLSLstd450Ceil},
    {"", "ceil", kUnaryWithoutDouble, GLSLstd450Ceil},
    {"trunc", "", kUnary, GLSLstd450Trunc, Glsl130},
    {"", "trunc", kUnaryWithoutDouble, GLSLstd450Trunc},
    {"round", "", kUnary, GLSLstd450Round, Glsl130},
    {"roundEven", "", kUnary, GLSLstd450RoundEven, Glsl130},
    {"", "round", kUnaryWithoutDouble, GLSLstd450RoundEven},
    {"fract", "", kUnary, GLSLstd450Fract},
    {"", "frac", kUnaryWithoutDouble, GLSLstd450Fract},
    {"mod", "", kBinary, spv::OpFMod},
    {"mod", "", {"T(T, S)", kFloats, Vector}, spv::OpFMod},
    {"", "fmod", kBinaryWithoutDouble, spv::OpFRem},
    {"modf", "", {"T(T, out T)", kFloats}, {expandModfOrFrexp, GLSLstd450ModfStruct}, Glsl130},
    {"", "modf", {"T(T, out T)", kFloats16And32}, {expandModfOrFrexp, GLSLstd450ModfStruct}},
    {"frexp", "", {"highp T(T, out intN)", kFloats}, {expandModfOrFrexp, GLSLstd450FrexpStruct}, IntegerFunctions},
    {"frexp", "", {"T(T, out shortN)", Scalar::F16}, {expandModfOrFrexp, GLSLstd450FrexpStruct}, Int16},
    {"", "frexp", {"T(T, out T)", kFloats16And32}, {expandModfOrFrexp, GLSLstd450FrexpStruct}},
    {"ldexp", "", {"highp T(T, intN)", kFloats}, GLSLstd450Ldexp, IntegerFunctions},
    {"", "ldexp", kBinaryWithoutDouble, expandHlslLdexp},
    {"fma", "fma", kTernary, GLSLstd450Fma, Fma},
    {"", "mad", kTernaryNumbers, expandMad},

    {"min", "", kBinaryNumbers, kMin},
    {"min", "", {"T(T, S)", kNumbers, Vector}, kMin},
    {"max", "", kBinaryNumbers, kMax},
    {"max", "", {"T(T, S)", kNumbers, Vector}, kMax},
    {"clamp", "", kTernaryNumbers, kClamp},
    {"clamp", "", {"T(T, S, S)", kNumbers, Vector}, kClamp},
    // In HLSL, a NaN operand yields the other operand.
    {"", "min", kBinaryNumbers, OpcodesByScalarClass{GLSLstd450NMin, GLSLstd450SMin, GLSLstd450UMin}},
    {"", "max", kBinaryNumbers, OpcodesByScalarClass{GLSLstd450NMax, GLSLstd450SMax, GLSLstd450UMax}},
    {"", "clamp", kTernaryNumbers, OpcodesByScalarClass{GLSLstd450NClamp, GLSLstd450SClamp, GLSLstd450UClamp}},
    {"", "saturate", kUnary, expandSaturate},
    {"min3", "", kTernaryNumbers, {expandTrinaryMinMax, kMin}, TrinaryMinMaxAmd},
    {"max3", "", kTernaryNumbers, {expandTrinaryMinMax, kMax}, TrinaryMinMaxAmd},
    {"mid3", "", kTernaryNumbers, expandMid3, TrinaryMinMaxAmd},

    {"mix", "", kTernary, GLSLstd450FMix},
    {"", "lerp", kTernaryWithoutDouble, GLSLstd450FMix},
    {"mix", "", {"T(T, T, S)", kFloats, Vector}, GLSLstd450FMix},
    {"mix", "", {"T(T, T, boolN)", kFloats}, expandBooleanMix, Glsl130},
    {"mix", "", {"T(T, T, boolN)", kIntegers | Scalar::Bool}, expandBooleanMix, IntegerMix},
    {"", "select", "T(boolN, T, T)", expandSelect},
    {"step", "", kBinary, GLSLstd450Step},
    {"", "step", kBinaryWithoutDouble, GLSLstd450Step},
    {"step", "", {"T(S, T)", kFloats, Vector}, GLSLstd450Step},
    {"smoothstep", "", kTernary, GLSLstd450SmoothStep},
    {"", "smoothstep", kTernaryWithoutDouble, GLSLstd450SmoothStep},
    {"smoothstep", "", {"T(S, S, T)", kFloats, Vector}, GLSLstd450SmoothStep},
    {"isnan", "isnan", kClassification, spv::OpIsNan, Glsl130},
    {"isinf", "isinf", kClassification, spv::OpIsInf, Glsl130},
    {"", "isfinite", kClassification, expandIsFinite},
    {"", "isnormal", {"boolN(T)", kFloats16And32}, expandIsNormal},

    {"length", "", {"S(T)", kFloats, ScalarOrVector}, GLSLstd450Length},
    {"", "length", {"S(T)", kFloats16And32, ScalarOrVector}, GLSLstd450Length},
    {"distance", "", {"S(T, T)", kFloats, ScalarOrVector}, GLSLstd450Distance},
    {"", "distance", {"S(T, T)", kFloats16And32, ScalarOrVector}, GLSLstd450Distance},
    {"dot", "", {"S(T, T)", kFloats, ScalarOrVector}, expandDot},
    {"dot", "", {"S(T, T)", Scalar::BF16, Vector}, expandDot, BFloat16},
    {"", "dot", {"S(T, T)", kNumbers, ScalarOrVector}, expandDot},
    {"", "dot2add", {"float(S2, S2, float)", kFloats16And32}, expandDot2Add},
    {"cross", "", {"S3(S3, S3)", kFloats}, GLSLstd450Cross},
    {"", "cross", {"S3(S3, S3)", kFloats16And32}, GLSLstd450Cross},
    {"normalize", "", {"T(T)", kFloats, ScalarOrVector}, GLSLstd450Normalize},
    {"", "normalize", {"T(T)", kFloats16And32, ScalarOrVector}, GLSLstd450Normalize},
    {"faceforward", "", {"T(T, T, T)", kFloats, ScalarOrVector}, GLSLstd450FaceForward},
    {"", "faceforward", {"T(T, T, T)", kFloats16And32, ScalarOrVector}, GLSLstd450FaceForward},
    {"reflect", "", {"T(T, T)", kFloats, ScalarOrVector}, GLSLstd450Reflect},
    {"", "reflect", {"T(T, T)", kFloats16And32, ScalarOrVector}, GLSLstd450Reflect},
    {"refract", "", {"T(T, T, S)", kFloats, ScalarOrVector}, {expandToInstruction, GLSLstd450Refract}},
    {"", "refract", {"T(T, T, S)", kFloats16And32, ScalarOrVector}, {expandToInstruction, GLSLstd450Refract}},
    {"", "lit", {"S4(S, S, S)", kFloats16And32}, expandLit},
    {"", "dst", {"S4(S4, S4)", kNumbers}, expandDst},

    {"", "mul", {"any(S*, S*)", kNumbers, WholeMatrix}, expandMul},
    {"matrixCompMult", "", {"T(T, T)", kFloats, Matrix}, expandBinaryOperator<Multiply>},
    {"outerProduct", "", {"any(S*, S*)", kFloats, Vector}, expandOuterProduct, Glsl120},
    {"transpose", "transpose", {"any(T)", kAnyScalar, Matrix}, expandTranspose, Glsl120},
    {"determinant", "", {"S(T)", kFloats, Square}, {expandDeterminant, GLSLstd450Determinant}, Glsl150},
    {"", "determinant", {"S(T)", kFloats16And32, Square}, {expandDeterminant, GLSLstd450Determinant}},
    {"inverse", "", {"T(T)", kFloats, Square}, GLSLstd450MatrixInverse, Glsl140},

    {"lessThan", "", kOrdering, expandBinaryOperator<Less>},
    {"lessThanEqual", "", kOrdering, expandBinaryOperator<LessEqual>},
    {"greaterThan", "", kOrdering, expandBinaryOperator<Greater>},
    {"greaterThanEqual", "", kOrdering, expandBinaryOperator<GreaterEqual>},
    {"equal", "", kEquality, expandBinaryOperator<Equal>},
    {"notEqual", "", kEquality, expandBinaryOperator<NotEqual>},
    {"any", "", {"bool(T)", Scalar::Bool, Vector}, expandAny},
    {"all", "", {"bool(T)", Scalar::Bool, Vector}, expandAll},
    {"not", "", {"T(T)", Scalar::Bool, Vector}, spv::OpLogicalNot},
    {"", "any", {"bool(T)", kAnyScalar, WholeMatrix}, expandAny},
    {"", "all", {"bool(T)", kAnyScalar, WholeMatrix}, expandAll},
    {"", "and", "boolN(boolN, boolN)", spv::OpLogicalAnd},
    {"", "or", "boolN(boolN, boolN)", spv::OpLogicalOr},
};

}  // namespace

BuiltinTable getMathBuiltins() { return kMathBuiltins; }

}  // namespace shadercook::builtins
