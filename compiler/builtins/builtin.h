// The built-in functions of GLSL and HLSL, declared in constant tables.
//
// A table entry has a GLSL name, an HLSL name or both, a prototype, and a lowering: one instruction, or a function
// that builds tree nodes. sema::BuiltinCalls resolves the overload and converts the arguments.
#pragma once

#include <span>

#include "builtins/features.h"
#include "builtins/prototype.h"
#include "support/stage_sets.h"
#include "tree/builder.h"

namespace shadercook::builtins {

struct BuiltinCall;

struct AnyOpcode {
    constexpr AnyOpcode(Opcode opcode = spv::OpNop) : value(opcode) {}
    constexpr AnyOpcode(GLSLstd450 instruction) : value(makeGlslStdOpcode(instruction)) {}
    constexpr AnyOpcode(spv::Op opcode) : value(static_cast<Opcode>(opcode)) {}

    Opcode value;
};

// One opcode for each ScalarClass of T.
class OpcodesByScalarClass {
public:
    constexpr OpcodesByScalarClass() = default;
    constexpr OpcodesByScalarClass(AnyOpcode getFloatType, AnyOpcode signedIntegers, AnyOpcode unsignedIntegers = {},
                                   AnyOpcode bools = {})
        : byClass_{getFloatType.value, signedIntegers.value, unsignedIntegers.value, bools.value} {}
    constexpr OpcodesByScalarClass(spv::Op all) : OpcodesByScalarClass(all, all, all, all) {}
    constexpr OpcodesByScalarClass(GLSLstd450 all) : OpcodesByScalarClass(all, all, all, all) {}
    constexpr OpcodesByScalarClass(Opcode all) : OpcodesByScalarClass(all, all, all, all) {}

    constexpr Opcode operator[](Scalar scalar) const { return byClass_[static_cast<size_t>(getScalarClass(scalar))]; }

private:
    std::array<Opcode, 4> byClass_{};
};

struct BuiltinLowering {
    using Expansion = Expr* (*)(const BuiltinCall&);

    // A side-effect-free instruction on the arguments. An argument of type S is splat to T.
    constexpr BuiltinLowering(spv::Op opcode) : opcodes(opcode) {}
    constexpr BuiltinLowering(GLSLstd450 opcode) : opcodes(opcode) {}
    constexpr BuiltinLowering(Opcode opcode) : opcodes(opcode) {}
    constexpr BuiltinLowering(OpcodesByScalarClass byClass) : opcodes(byClass) {}
    constexpr BuiltinLowering(Expansion function, OpcodesByScalarClass byClass = {}, uint32_t value = 0)
        : expansion(function), opcodes(byClass), data(value) {}

    Expansion expansion = nullptr;
    OpcodesByScalarClass opcodes;
    uint32_t data = 0;  // An extra parameter for the expansion and the signature builder
};

struct Builtin {
    std::string_view glsl;
    std::string_view hlsl;
    Prototype prototype;
    BuiltinLowering lowering;
    Feature feature = Feature::Always;  // Checked only in GLSL
    Stages stages = kAllStages;
};

using BuiltinTable = std::span<const Builtin>;

BuiltinTable getMathBuiltins();
BuiltinTable getBitBuiltins();
BuiltinTable getTextureBuiltins();
BuiltinTable getMemoryBuiltins();
BuiltinTable getSubgroupBuiltins();
BuiltinTable getStageBuiltins();
BuiltinTable getRayBuiltins();
BuiltinTable getHitObjectBuiltins();
BuiltinTable getVendorRayBuiltins();
BuiltinTable getVendorImageBuiltins();
BuiltinTable getTileAndTensorBuiltins();
BuiltinTable getCooperativeBuiltins();
BuiltinTable getSmallFloatBuiltins();
// HLSL's methods, whose first argument is the object
BuiltinTable getTextureMethods();
BuiltinTable getRayQueryMethods();

// The role of an argument in an image instruction. Bias to MinLod are in the order of SPIR-V's image operands.
// clang-format off
enum class ImageOperandRole : uint8_t {
    None, Image, Sampler, Coordinate, Compare, Component,
    Bias, Lod, GradX, GradY, Offset, Offsets, Sample, MinLod,
    Offset1, Offset2, Offset3,                                    // With Offset, one for each texel of a gather
    CoordinateAndCompare, CoordinateAndLod, CoordinateAndBias,    // The second is packed into a later component.
    Texel,                                                        // The value to store, or a sparse read's output
    Status,                                                       // The output for the residency code
    Granularity, Coarse,                                          // For footprint queries
    Count,
};
// clang-format on

// A prototype instantiated for one call.
struct Signature {
    static constexpr size_t kCapacity = 31;

    void addParameter(Type type, ImageOperandRole role = ImageOperandRole::None, Traits parameterTraits = {}) {
        const ParameterMode passing = parameterTraits.has(Trait::Out)                    ? ParameterMode::Out
                                      : parameterTraits.has(Trait::InOut)                ? ParameterMode::InOut
                                      : parameterTraits.has({Trait::Ref, Trait::LValue}) ? ParameterMode::Reference
                                                                                         : ParameterMode::In;
        parameters[parameterCount] = {type, passing};
        roles[parameterCount] = role;
        traits[parameterCount++] = parameterTraits;
    }
    // Makes the parameters that follow optional.
    void acceptCurrentArity() { arityMask |= 1U << parameterCount; }
    void addOptionalParameter(Type type, ImageOperandRole role, Traits parameterTraits = {}) {
        acceptCurrentArity();
        addParameter(type, role, parameterTraits);
    }
    bool acceptsArgumentCount(size_t arguments) const {
        return arguments == parameterCount || (arguments < parameterCount && (arityMask >> arguments & 1) != 0);
    }

    Type result;
    Type genericType = kFloat;  // T
    uint32_t parameterCount = 0;
    uint32_t arityMask = 0;
    Feature feature = Feature::Always;  // Required in addition to the built-in's own
    std::array<Parameter, kCapacity> parameters;
    std::array<ImageOperandRole, kCapacity> roles;
    std::array<Traits, kCapacity> traits;
};

struct SignatureRequest {
    const Builtin& builtin;
    Exprs arguments;  // At least one; not yet converted
    Context& context;
    const FeatureSet* features;  // Null for HLSL
};

// The parser state that an expansion needs.
struct BuiltinExpansionContext {
    Builder& build;
    TranslationUnit& unit;
    Function* function;          // Null in a global's initializer
    const FeatureSet* features;  // Null for HLSL
    Opcode discard;
    FunctionRef<void(Stages)> requireStage;
    FunctionRef<const Expr*(const Expr*)> internSpecConstant;
};

// A resolved call. The arguments have their parameters' types, and those not passed by value are lvalues. If any has
// side effects, all have been evaluated, so an expansion may use them in any order.
struct BuiltinCall : BuiltinExpansionContext {
    const Builtin& row;
    const Signature& signature;
    std::string_view name;
    SourceRange range;
    Type result;
    Type generic;
    Exprs arguments;

    Expr* operator[](size_t index) const { return arguments[index]; }
    // Wraps an argument that the expansion uses several times, so that it is evaluated once.
    Expr* evaluateOnce(size_t index) const { return build.evaluateOnce(arguments[index]); }
    Opcode getOpcode() const { return row.lowering.opcodes[generic.getScalar()]; }
    uint32_t data() const { return row.lowering.data; }
    bool isGlsl() const { return features != nullptr; }
    Context& context() const { return build.getContext(); }
    const Options& getOptions() const { return *context().options; }
    // Returns the value of a constant, or the default value of a specialization constant.
    int64_t getConstantValue(const Expr* constant) const {
        return context().constants.getInteger(build.evaluateDefault(constant));
    }

    // Reports "this use of 'name' requires ..." if the feature is missing from a GLSL unit.
    bool requireFeature(Feature feature) const;
    // Reports the error "'name' message", and returns an error expression.
    Expr* reportError(SourceRange errorRange, std::string_view message) const;
};

// Builds the tree nodes for a resolved call.
Expr* expandBuiltinCall(const BuiltinCall& call);

// ---- Helpers for expansions

// The built-in's instruction on the unchanged arguments, without and with side effects.
Expr* expandToInstruction(const BuiltinCall& call);
Expr* expandToSideEffect(const BuiltinCall& call);
// Reads the built-in input variable whose spv::BuiltIn is the lowering's `data`.
Expr* expandInputRead(const BuiltinCall& call);
Expr* getBuiltInVariable(const BuiltinCall& call, spv::BuiltIn builtIn, Type type,
                         spv::StorageClass storage = spv::StorageClassInput);
// Returns the unit's global with that storage class and type, declaring it if there is none.
Variable* getOrCreateGlobal(const BuiltinCall& call, spv::StorageClass storage, Type type, std::string_view name);

// Builds an instruction that returns a struct of two members.
Expr* buildPairInstruction(Builder& build, Opcode opcode, Type first, Type second, Operands operands);
// Sets the precision of a non-constant `expr` from `flags`.
Expr* applyPrecision(Expr* expr, Flags<ExprFlag, uint8_t> flags);

// A fixed-capacity operand list that does not allocate.
class OperandList {
public:
    OperandList(Operands first = {}) { append(first); }
    void push(Expr* operand) { items_[size_++] = operand; }
    void append(Operands operands) {
        for (Expr* operand : operands) push(operand);
    }
    operator Operands() const { return Exprs(items_.data(), size_); }

private:
    std::array<Expr*, Signature::kCapacity + 1> items_;
    size_t size_ = 0;
};

}  // namespace shadercook::builtins
