// Built-ins for cooperative matrices, tensor layouts and views, and cooperative vectors.
//
// These types are parameterized, so the prototypes use `createAny`, and each expansion checks its argument types.
#include <algorithm>

#include "builtins/builtin.h"
#include "builtins/cooperative.h"
#include "tree/inline_spirv.h"

namespace shadercook::builtins {
namespace {

using namespace newspv;
using Info = ExtendedInfo;

constexpr uint32_t kMaxTensorDimensions = 5;

// Checks a call's arguments. After the first error it reports no more, and returns placeholder values.
class ArgumentChecker {
public:
    explicit ArgumentChecker(const BuiltinCall& call) : call_(call), types_(call.context().types) {}

    bool hasFailed() const { return failed_; }
    bool require(bool condition, size_t argument, std::string_view message) {
        if (!condition && !failed_)
            call_.reportError(call_[std::min(argument, call_.arguments.size() - 1)]->range, message);
        failed_ = failed_ || !condition;
        return !failed_;
    }
    bool hasTypeOpcode(size_t argument, Opcode opcode) const {
        const Type type = argument < call_.arguments.size() ? call_[argument]->type : kVoid;
        return type.isExtended() && types_.getExtendedInfo(type).opcode == opcode;
    }

    Info requireMatrix(size_t argument) {
        const bool isNvMatrix = call_.row.feature == Feature::CooperativeMatrixNv;
        return requireType(argument, isNvMatrix ? Opcode{spv::OpTypeCooperativeMatrixNV} : OpTypeCooperativeMatrixKHR,
                           "requires a cooperative matrix argument");
    }
    Info requireVector(size_t argument) {
        return requireType(argument, OpTypeVectorIdEXT, "requires a cooperative vector argument");
    }
    Info requireTensorLayout(size_t argument) {
        return requireType(argument, OpTypeTensorLayoutNV, "requires a 'tensorLayoutNV' argument");
    }
    Info requireTensorView(size_t argument) {
        return requireType(argument, OpTypeTensorViewNV, "requires a 'tensorViewNV' argument");
    }

    // Returns a pointer to an array in a buffer or shared memory, or to its element at index `element` if that is not
    // null.
    Expr* requireArrayPointer(size_t argument, Expr* element, bool isWritten) {
        Expr* array = call_[argument];
        const spv::StorageClass storage = getLvalueStorage(types_, array);
        const bool isShared = storage == spv::StorageClassStorageBuffer || storage == spv::StorageClassWorkgroup ||
                              storage == spv::StorageClassPhysicalStorageBuffer;
        require(array->type.isArray() && isShared, argument,
                "requires an array in a storage buffer or in shared memory");
        const Type item = types_.getElementType(array->type.isArray() ? array->type : kVoid);
        const bool isNumbers = (item.isScalarOrVector() && !item.hasBoolComponents()) ||
                               (item.isExtended() && types_.getExtendedInfo(item).isVector());
        require(isNumbers || call_.row.feature == Feature::CooperativeMatrix2, argument,
                "requires an array of numeric scalars or vectors");
        require(!isWritten || !getLvalueQualifiers(types_, array).has(Qualifier::ReadOnly), argument,
                "cannot write a 'readonly' array");
        failed_ = failed_ || (call_.generic.getScalar() == Scalar::U64 && !call_.requireFeature(Feature::Indexing64));
        if (failed_) return array;
        return call_.build.createAddressOf(element != nullptr ? call_.build.createIndex(array, element) : array);
    }

    // Requires a callback with this signature. A parameter of kErrorType matches any buffer reference.
    void requireFunction(size_t argument, Type result, std::span<const Type> parameters) {
        if (!require(argument < call_.arguments.size() && call_[argument]->kind == ExprKind::Function, argument,
                     "requires a function name argument"))
            return;
        const Function& function = *call_[argument]->function;
        const auto fits = [](const Variable* parameter, Type type) {
            return parameter->mode == ParameterMode::In && parameter->flags.has(VariableFlag::Const) &&
                   (type.isError() ? parameter->type.isPointer() : parameter->type == type);
        };
        if (function.returnType == result && std::equal(function.parameters.begin(), function.parameters.end(),
                                                        parameters.begin(), parameters.end(), fits))
            return;
        std::string expectedParameters;
        for (const Type type : parameters) {
            appendText(expectedParameters, "{}const in {}", expectedParameters.empty() ? "" : ", ",
                       type.isError() ? "a buffer reference" : call_.context().getTypeName(type));
        }
        require(false, argument,
                formatText("requires a function with the signature '{}({})'", call_.context().getTypeName(result),
                           expectedParameters));
    }

    // Builds the built-in's instruction, and returns its result or stores it in an argument.
    Expr* buildInstruction(Type type, Operands operands) {
        return failed_ ? call_.build.createError() : call_.build.createSideEffect(call_.getOpcode(), type, operands);
    }
    Expr* buildAndStore(size_t argument, Operands operands) {
        Expr* value = buildInstruction(call_[argument]->type, operands);
        return failed_ ? value : call_.build.createVoidSequence({call_.build.createAssign(call_[argument], value)});
    }

private:
    Info requireType(size_t argument, Opcode opcode, std::string_view message) {
        static constexpr TypeOperand kPlaceholderOperands[Info::kUse + 1] = {};
        return require(hasTypeOpcode(argument, opcode), argument, message)
                   ? types_.getExtendedInfo(call_[argument]->type)
                   : Info{opcode, kPlaceholderOperands};
    }

    const BuiltinCall& call_;
    const TypeTable& types_;
    bool failed_ = false;
};

// A specialization constant may equal any size.
bool mayEqual(const TypeOperand& a, const TypeOperand& b) {
    return a.specialized != nullptr || b.specialized != nullptr || a.value == b.value;
}

// Returns a CooperativeMatrixOperands mask with one bit for each signed component type.
uint32_t getSignedComponentsMask(std::initializer_list<Type> components) {
    uint32_t mask = 0;
    uint32_t bit = 1;
    for (const Type component : components) {
        if (component.hasIntegerComponents() && isSigned(component.getScalar())) mask |= bit;
        bit <<= 1;
    }
    return mask;
}

// ---- Matrices

template <bool Stores> Expr* expandMatrixLoadOrStore(const BuiltinCall& call) {
    ArgumentChecker checker(call);
    const Info matrix = checker.requireMatrix(0);
    OperandList operands({checker.requireArrayPointer(1, call[2], Stores)});
    if (Stores) operands.push(call[0]);
    const bool layoutIsFirst = matrix.opcode == OpTypeCooperativeMatrixKHR;
    operands.append({call[layoutIsFirst ? 4 : 3], call[layoutIsFirst ? 3 : 4]});
    return Stores ? checker.buildInstruction(kVoid, operands) : checker.buildAndStore(0, operands);
}

Expr* expandMatrixMulAdd(const BuiltinCall& call) {
    ArgumentChecker checker(call);
    const Info a = checker.requireMatrix(0);
    const Info b = checker.requireMatrix(1);
    const Info c = checker.requireMatrix(2);
    checker.require(mayEqual(a.operands[Info::kColumns], b.operands[Info::kRows]), 1,
                    "requires the row count of matrix B to equal the column count of matrix A");
    checker.require(mayEqual(a.operands[Info::kRows], c.operands[Info::kRows]) &&
                        mayEqual(b.operands[Info::kColumns], c.operands[Info::kColumns]),
                    2, "requires an accumulator with the row count of A and the column count of B");
    OperandList operands(call.arguments.first(3));
    if (c.opcode == OpTypeCooperativeMatrixKHR) {
        checker.require(a.operands[Info::kUse].value == kMatrixUseA && b.operands[Info::kUse].value == kMatrixUseB &&
                            c.operands[Info::kUse].value == kMatrixUseAccumulator,
                        0, "requires matrices with the uses A, B and Accumulator");
        const auto explicitMask = static_cast<uint32_t>(call.arguments.size() > 3 ? call.getConstantValue(call[3]) : 0);
        const uint32_t mask = explicitMask | getSignedComponentsMask({a.getComponentType(), b.getComponentType(),
                                                                      c.getComponentType(), c.getComponentType()});
        if (mask != 0) operands.push(call.build.createLiteral(mask));
    }
    return checker.buildInstruction(call[2]->type, operands);
}

Expr* expandMatrixReduce(const BuiltinCall& call) {
    ArgumentChecker checker(call);
    const Type component = checker.requireMatrix(1).getComponentType();
    checker.require(checker.requireMatrix(0).getComponentType() == component, 0,
                    "requires a result with the operand's component type");
    checker.requireFunction(3, component, std::array{component, component});
    return checker.buildAndStore(
        0, {call[1], call.build.createLiteral(static_cast<uint32_t>(call.getConstantValue(call[2])) & 7), call[3]});
}

Expr* expandMatrixPerElement(const BuiltinCall& call) {
    ArgumentChecker checker(call);
    const Type component = checker.requireMatrix(1).getComponentType();
    checker.require(call[0]->type == call[1]->type, 0, "requires a result of the operand's type");
    List<Type> parameters;
    for (const Type type : {kUint, kUint, component}) parameters.push(call.context().arena, type);
    OperandList operands({call[1], call[2]});
    for (Expr* extra : call.arguments.subspan(3)) {
        parameters.push(call.context().arena, extra->type == call[1]->type ? component : extra->type);
        operands.push(extra);
    }
    checker.requireFunction(2, component, parameters.span());
    return checker.buildAndStore(0, operands);
}

Expr* expandMatrixTranspose(const BuiltinCall& call) {
    ArgumentChecker checker(call);
    const Info to = checker.requireMatrix(0);
    const Info from = checker.requireMatrix(1);
    checker.require(
        from.operands[Info::kUse].value == kMatrixUseAccumulator && to.operands[Info::kUse].value == kMatrixUseB, 0,
        "requires an operand with the use Accumulator and a result with the use B");
    checker.require(from.getComponentType() == to.getComponentType() &&
                        mayEqual(from.operands[Info::kRows], to.operands[Info::kColumns]) &&
                        mayEqual(from.operands[Info::kColumns], to.operands[Info::kRows]),
                    0, "requires a result of the operand's transposed type");
    return checker.buildAndStore(0, {call[1]});
}

// For the instructions that GL_EXT_cooperative_matrix_maintenance1 shares with NVIDIA's extension.
template <Expr* (*Expansion)(const BuiltinCall&)> Expr* expandWithMaintenance1(const BuiltinCall& call) {
    SpirvRequirements requirements;
    requirements.extensions.push(call.context().arena,
                                 call.context().names.intern("SPV_EXT_cooperative_matrix_maintenance1"));
    addRequirement(call.context().arena, call.unit, requirements);
    return Expansion(call);
}

Expr* expandTransposeToFactor(const BuiltinCall& call) {
    ArgumentChecker checker(call);
    const Info to = checker.requireMatrix(0);
    const Info from = checker.requireMatrix(1);
    checker.require(from.operands[Info::kUse].value == kMatrixUseAccumulator &&
                        to.operands[Info::kUse].value != kMatrixUseAccumulator,
                    0, "requires a source of use Accumulator and a result of use A or B");
    checker.require(mayEqual(from.operands[1], to.operands[1]) &&
                        mayEqual(from.operands[Info::kRows], to.operands[Info::kColumns]) &&
                        mayEqual(from.operands[Info::kColumns], to.operands[Info::kRows]),
                    0, "requires a result with the source's scope and its dimensions swapped");
    if (checker.hasFailed()) return call.build.createError();
    return checker.buildAndStore(0, {call.build.convert(call[1], to.getComponentType().getScalar())});
}

Expr* expandGetCoordinate(const BuiltinCall& call) {
    ArgumentChecker checker(call);
    checker.requireMatrix(0);
    return checker.buildInstruction(call.result, call.arguments);
}

// Converts between arrays and matrices. The last argument receives the result.
template <bool ToMatrix, bool FromMatrix> Expr* expandQcomConversion(const BuiltinCall& call) {
    ArgumentChecker checker(call);
    const size_t last = call.arguments.size() - 1;
    for (const auto& [argument, isMatrix] : {std::pair{size_t{0}, FromMatrix}, std::pair{last, ToMatrix}}) {
        if (isMatrix) checker.requireMatrix(argument);
        checker.require(isMatrix || call[argument]->type.isArray(), argument, "requires an array argument");
    }
    return checker.buildAndStore(last, call.arguments.first(last));
}

// ---- Tensor layouts and views

Expr* expandCreateTensor(const BuiltinCall& call) {
    const std::span<TypeOperand> operands = call.context().arena.allocateArray<TypeOperand>(call.arguments.size());
    for (size_t i = 0; i < operands.size(); ++i) {
        if (!call[i]->type.isScalar() || call[i]->type.hasFloatComponents())
            return call.reportError(call[i]->range, "requires an integer scalar argument");
        operands[i] = makeTypeOperand(call.build, call[i]->isConstant() ? call[i] : call.internSpecConstant(call[i]));
    }
    const Type type = getTensorType(call.context(), static_cast<Opcode>(call.data()), operands, call.range);
    return type.isError() ? call.build.createError() : call.build.createInstruction(call.getOpcode(), type, {});
}

// The lowering's `data` is the number of values per dimension, or 0 if the prototype fixes their count.
template <bool OfView> Expr* expandTensorSetter(const BuiltinCall& call) {
    ArgumentChecker checker(call);
    const uint64_t count =
        (OfView ? checker.requireTensorView(0) : checker.requireTensorLayout(0)).operands[0].value * call.data();
    checker.require(
        count == 0 || call.arguments.size() == count + 1, 0,
        formatText("requires {} values for the tensor's dimensions, got {}", count, call.arguments.size() - 1));
    OperandList operands({call[0]});
    for (size_t i = 1; i < call.arguments.size(); ++i) {
        if (checker.require(call[i]->type.isScalar() && call[i]->type.hasIntegerComponents(), i,
                            "requires an integer scalar argument")) {
            operands.push(call.build.convert(call[i], Scalar::U32));
        }
    }
    return checker.buildInstruction(call[0]->type, operands);
}

// The optional arguments after the layout are a view, a scalar decode function and a vector decode function.
template <bool Stores> Expr* expandTensorLoadOrStore(const BuiltinCall& call) {
    constexpr uint32_t kView = 1;
    constexpr uint32_t kDecodeOne = 2;
    constexpr uint32_t kDecodeSeveral = 4;
    ArgumentChecker checker(call);
    TypeTable& types = call.context().types;
    const Type component = checker.requireMatrix(0).getComponentType();
    const Type position =
        types.getArray(kUint, static_cast<uint32_t>(checker.requireTensorLayout(3).operands[0].value));
    const std::array decodeParameters{kErrorType, position, position};

    size_t next = 4;
    uint32_t mask = checker.hasTypeOpcode(next, OpTypeTensorViewNV) ? (++next, kView) : 0;
    if (!Stores && next < call.arguments.size()) {
        checker.requireFunction(next++, component, decodeParameters);
        mask |= kDecodeOne;
    }
    if (!Stores && next < call.arguments.size() && call.requireFeature(Feature::DecodeVector)) {
        const Type result = call[next]->kind == ExprKind::Function ? call[next]->function->returnType : kVoid;
        const uint32_t length = result.isArray() || result.isStruct() ? 0 : types.getElementCount(result);
        checker.require((length == 2 || length == 4 || length == 8) && types.getElementType(result) == component, next,
                        "requires a function that returns a vector of 2, 4 or 8 of the matrix's component type");
        checker.requireFunction(next++, result, decodeParameters);
        mask |= kDecodeSeveral;
    }
    checker.require(next == call.arguments.size(), next, "has too many arguments");
    OperandList operands(
        {checker.requireArrayPointer(1, call[2], Stores), call[0], call[3], call.build.createLiteral(mask)});
    operands.append(call.arguments.subspan(4));
    return Stores ? checker.buildInstruction(kVoid, operands) : checker.buildAndStore(0, operands);
}

// ---- Vectors

template <bool Stores> Expr* expandVectorLoadOrStore(const BuiltinCall& call) {
    ArgumentChecker checker(call);
    checker.requireVector(0);
    Expr* pointer = checker.requireArrayPointer(1, nullptr, Stores);
    return Stores ? checker.buildInstruction(kVoid, {pointer, call[2], call[0]})
                  : checker.buildAndStore(0, {pointer, call[2]});
}

// The operands are the arguments after the result, in order.
Expr* expandVectorMatrixMul(const BuiltinCall& call) {
    ArgumentChecker checker(call);
    constexpr int64_t kPackedInt8 = 1000491000;
    const Type result = checker.requireVector(0).getComponentType();
    const Type input = checker.requireVector(1).getComponentType();
    const auto hasLength = [&](size_t vector, size_t length) {
        return mayEqual(checker.requireVector(vector).operands[1], makeTypeOperand(call.build, call[length]));
    };
    const size_t rows = call.arguments.size() - 5;
    const bool isPacked = !call[2]->isConstant() || (call.getConstantValue(call[2]) & ~1) == kPackedInt8;
    checker.require(hasLength(0, rows), rows, "requires M to equal the length of the result vector");
    checker.require(isPacked || hasLength(1, rows + 1), rows + 1, "requires K to equal the length of the input vector");
    checker.require(result == Type(Scalar::F16) || (result.isScalar() && getBitWidth(result.getScalar()) == 32), 0,
                    "requires a result whose components are 32-bit numbers or 16-bit floats");
    OperandList operands;
    for (size_t i = 1; i < call.arguments.size(); ++i) {
        operands.push(call.signature.traits[i].has(Trait::LValue) ? checker.requireArrayPointer(i, nullptr, false)
                                                                  : call[i]);
    }
    if (const uint32_t mask = getSignedComponentsMask({kVoid, input, kVoid, result}))
        operands.push(call.build.createLiteral(mask));
    return checker.buildAndStore(0, operands);
}

Expr* expandOuterProductAccumulate(const BuiltinCall& call) {
    constexpr int64_t kInferencingOptimal = 2;
    ArgumentChecker checker(call);
    const Type component = checker.requireVector(0).getComponentType();
    checker.require(checker.requireVector(1).getComponentType() == component, 1,
                    "requires two vectors with the same component type");
    checker.require(!call[5]->isConstant() || call.getConstantValue(call[5]) != kInferencingOptimal, 5,
                    "does not support gl_CooperativeVectorMatrixLayoutInferencingOptimalNV");
    return checker.buildInstruction(
        kVoid, {checker.requireArrayPointer(2, nullptr, true), call[3], call[0], call[1], call[5], call[6], call[4]});
}

Expr* expandReduceSumAccumulate(const BuiltinCall& call) {
    ArgumentChecker checker(call);
    checker.requireVector(0);
    return checker.buildInstruction(kVoid, {checker.requireArrayPointer(1, nullptr, true), call[2], call[0]});
}

using enum Feature;

// In these prototypes, S is the type of an offset.
constexpr Scalars kOffsetScalars{Scalar::U32, Scalar::U64};
constexpr Prototype kTensorSetter{"any(any, ...)"};

constexpr Builtin kCooperativeBuiltins[] = {
    {"coopMatLoad",
     "",
     {"void(out any, lvalue any, S, uint, const int)", kOffsetScalars},
     {expandMatrixLoadOrStore<false>, OpCooperativeMatrixLoadKHR},
     CooperativeMatrix},
    {"coopMatStore",
     "",
     {"void(any, lvalue any, S, uint, const int)", kOffsetScalars},
     {expandMatrixLoadOrStore<true>, OpCooperativeMatrixStoreKHR},
     CooperativeMatrix},
    {"coopMatMulAdd",
     "",
     "any(any, any, any | const int)",
     {expandMatrixMulAdd, OpCooperativeMatrixMulAddKHR},
     CooperativeMatrix},
    {"coopMatLoadNV",
     "",
     {"void(out any, lvalue any, S, uint, const bool)", kOffsetScalars},
     {expandMatrixLoadOrStore<false>, spv::OpCooperativeMatrixLoadNV},
     CooperativeMatrixNv},
    {"coopMatStoreNV",
     "",
     {"void(any, lvalue any, S, uint, const bool)", kOffsetScalars},
     {expandMatrixLoadOrStore<true>, spv::OpCooperativeMatrixStoreNV},
     CooperativeMatrixNv},
    {"coopMatMulAddNV",
     "",
     "any(any, any, any)",
     {expandMatrixMulAdd, spv::OpCooperativeMatrixMulAddNV},
     CooperativeMatrixNv},

    {"coopMatReduceEXT",
     "",
     "void(out any, any, const int, any)",
     {expandWithMaintenance1<expandMatrixReduce>, OpCooperativeMatrixReduceNV},
     CooperativeMatrixMaintenance1},
    {"coopMatPerElementEXT",
     "",
     "void(out any, any, any, ...)",
     {expandWithMaintenance1<expandMatrixPerElement>, OpCooperativeMatrixPerElementOpNV},
     CooperativeMatrixMaintenance1},
    {"coopMatTransposeEXT",
     "",
     "void(out any, any)",
     {expandTransposeToFactor, kOpTransposeMatrixUse},
     CooperativeMatrixMaintenance1},
    {"coopMatGetCoordinateEXT",
     "",
     "uint2(any, uint)",
     {expandGetCoordinate, OpCooperativeMatrixGetCoordinateEXT},
     CooperativeMatrixMaintenance1},

    {"coopMatReduceNV",
     "",
     "void(out any, any, const int, any)",
     {expandMatrixReduce, OpCooperativeMatrixReduceNV},
     CooperativeMatrix2},
    {"coopMatPerElementNV",
     "",
     "void(out any, any, any, ...)",
     {expandMatrixPerElement, OpCooperativeMatrixPerElementOpNV},
     CooperativeMatrix2},
    {"coopMatTransposeNV",
     "",
     "void(out any, any)",
     {expandMatrixTranspose, OpCooperativeMatrixTransposeNV},
     CooperativeMatrix2},
    {"coopMatLoadTensorNV",
     "",
     {"void(inout any, lvalue any, S, any, ...)", kOffsetScalars},
     {expandTensorLoadOrStore<false>, OpCooperativeMatrixLoadTensorNV},
     CooperativeMatrix2},
    {"coopMatStoreTensorNV",
     "",
     {"void(any, lvalue any, S, any | any)", kOffsetScalars},
     {expandTensorLoadOrStore<true>, OpCooperativeMatrixStoreTensorNV},
     CooperativeMatrix2},
    {"createTensorLayoutNV",
     "",
     "any(const any | const any)",
     {expandCreateTensor, OpCreateTensorLayoutNV, OpTypeTensorLayoutNV},
     CooperativeMatrix2},
    {"createTensorViewNV",
     "",
     "any(const any | const bool | const any | const any | const any | const any | const any)",
     {expandCreateTensor, OpCreateTensorViewNV, OpTypeTensorViewNV},
     CooperativeMatrix2},
    {"setTensorLayoutBlockSizeNV",
     "",
     kTensorSetter,
     {expandTensorSetter<false>, OpTensorLayoutSetBlockSizeNV, 1},
     CooperativeMatrix2},
    {"setTensorLayoutDimensionNV",
     "",
     kTensorSetter,
     {expandTensorSetter<false>, OpTensorLayoutSetDimensionNV, 1},
     CooperativeMatrix2},
    {"setTensorLayoutStrideNV",
     "",
     kTensorSetter,
     {expandTensorSetter<false>, OpTensorLayoutSetStrideNV, 1},
     CooperativeMatrix2},
    {"sliceTensorLayoutNV",
     "",
     kTensorSetter,
     {expandTensorSetter<false>, OpTensorLayoutSliceNV, 2},
     CooperativeMatrix2},
    {"setTensorLayoutClampValueNV",
     "",
     "any(any, uint)",
     {expandTensorSetter<false>, OpTensorLayoutSetClampValueNV},
     CooperativeMatrix2},
    {"setTensorViewDimensionsNV",
     "",
     kTensorSetter,
     {expandTensorSetter<true>, OpTensorViewSetDimensionNV, 1},
     CooperativeMatrix2},
    {"setTensorViewStrideNV",
     "",
     kTensorSetter,
     {expandTensorSetter<true>, OpTensorViewSetStrideNV, 1},
     CooperativeMatrix2},
    {"setTensorViewClipNV",
     "",
     "any(any, uint, uint, uint, uint)",
     {expandTensorSetter<true>, OpTensorViewSetClipNV},
     CooperativeMatrix2},

    {"bitcastQCOM",
     "",
     "void(any, out any)",
     {expandQcomConversion<false, false>, OpBitCastArrayQCOM},
     MatrixConversionQcom},
    {"extractSubArrayQCOM",
     "",
     "void(any, int, out any)",
     {expandQcomConversion<false, false>, OpExtractSubArrayQCOM},
     MatrixConversionQcom},
    {"vectorToCoopmatQCOM",
     "",
     "void(any, out any)",
     {expandQcomConversion<true, false>, OpCompositeConstructCoopMatQCOM},
     MatrixConversionQcom},
    {"coopmatToVectorQCOM",
     "",
     "void(any, out any)",
     {expandQcomConversion<false, true>, OpCompositeExtractCoopMatQCOM},
     MatrixConversionQcom},

    {"coopVecLoadNV",
     "",
     {"void(out any, lvalue any, S)", kOffsetScalars},
     {expandVectorLoadOrStore<false>, OpCooperativeVectorLoadNV},
     CooperativeVector},
    {"coopVecStoreNV",
     "",
     {"void(any, lvalue any, S)", kOffsetScalars},
     {expandVectorLoadOrStore<true>, OpCooperativeVectorStoreNV},
     CooperativeVector},
    {"coopVecMatMulNV",
     "",
     {"void(out any, any, const int, lvalue any, S, const int, const uint, const uint, const int, const bool, uint)",
      kOffsetScalars},
     {expandVectorMatrixMul, OpCooperativeVectorMatrixMulNV},
     CooperativeVector},
    {"coopVecMatMulAddNV",
     "",
     {"void(out any, any, const int, lvalue any, S, const int, lvalue any, S, const int, const uint, const uint, const "
      "int, const bool, uint)",
      kOffsetScalars},
     {expandVectorMatrixMul, OpCooperativeVectorMatrixMulAddNV},
     CooperativeVector},
    {"coopVecOuterProductAccumulateNV",
     "",
     {"void(any, any, lvalue any, S, uint, const int, const int)", kOffsetScalars},
     {expandOuterProductAccumulate, OpCooperativeVectorOuterProductAccumulateNV},
     CooperativeVector},
    {"coopVecReduceSumAccumulateNV",
     "",
     {"void(any, lvalue any, S)", kOffsetScalars},
     {expandReduceSumAccumulate, OpCooperativeVectorReduceSumAccumulateNV},
     CooperativeVector},
};

}  // namespace

BuiltinTable getCooperativeBuiltins() { return kCooperativeBuiltins; }

TypeOperand makeTypeOperand(Builder& build, const Expr* value) {
    const auto number = static_cast<uint32_t>(build.getContext().constants.getInteger(build.evaluateDefault(value)));
    return {TypeOperand::Kind::Constant, value->type == kBool ? kBool : kUint, number,
            value->isConstant() ? nullptr : value};
}

Expr* convertMatrixUse(Builder& build, Expr* value, Type type) {
    if (value->type == type) return value;
    if (!value->type.isExtended() || !type.isExtended()) return nullptr;
    const Info from = build.getContext().types.getExtendedInfo(value->type);
    const Info to = build.getContext().types.getExtendedInfo(type);
    const bool fits = from.opcode == OpTypeCooperativeMatrixKHR && to.opcode == from.opcode &&
                      from.operands[Info::kUse].value == kMatrixUseAccumulator &&
                      std::equal(to.operands.begin(), to.operands.begin() + Info::kUse, from.operands.begin());
    return fits ? build.createInstruction(OpCooperativeMatrixConvertNV, type, {value}) : nullptr;
}

Type getTensorType(Context& context, Opcode opcode, std::span<const TypeOperand> explicitOperands, SourceRange range) {
    const bool isView = opcode == OpTypeTensorViewNV;
    const std::string_view name = isView ? "tensorViewNV" : "tensorLayoutNV";
    const auto dimensions = static_cast<uint32_t>(std::min<uint64_t>(explicitOperands[0].value, kMaxTensorDimensions));
    List<TypeOperand> operands;
    operands.push(context.arena, TypeOperand::makeConstant(std::max(dimensions, 1U)));
    operands.push(context.arena, {TypeOperand::Kind::Constant, isView ? kBool : kUint});
    for (uint32_t i = 0; isView && i < dimensions; ++i) operands.push(context.arena, TypeOperand::makeConstant(i));

    bool fits = explicitOperands[0].value == operands[0].value && explicitOperands.size() <= operands.size();
    for (size_t i = 0; fits && i < explicitOperands.size(); ++i) {
        fits = explicitOperands[i].kind == TypeOperand::Kind::Constant && explicitOperands[i].type == operands[i].type;
        operands[i] = explicitOperands[i];
    }
    if (fits)
        return context.types.getExtended(
            {opcode, operands.span(), context.names.intern(name), CapabilityTensorAddressingNV});
    context.diags.error(range, "invalid parameters for '{}': expected a dimension count from 1 to {}, followed by {}",
                        name, kMaxTensorDimensions,
                        isView ? "a bool and a permutation of the dimensions" : "a clamp mode");
    return kErrorType;
}

}  // namespace shadercook::builtins
