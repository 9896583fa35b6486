// Atomic operations and barriers.
#include <algorithm>
#include <bit>
#include <optional>

#include "builtins/image_access.h"

namespace shadercook::builtins {
namespace {

using namespace spv;

constexpr uint32_t kAcquire = MemorySemanticsAcquireMask;
constexpr uint32_t kRelease = MemorySemanticsReleaseMask;
constexpr uint32_t kAcquireRelease = MemorySemanticsAcquireReleaseMask;
constexpr uint32_t kOrderings = kAcquire | kRelease | kAcquireRelease;
constexpr uint32_t kMakeAvailable = MemorySemanticsMakeAvailableMask;
constexpr uint32_t kMakeVisible = MemorySemanticsMakeVisibleMask;
constexpr uint32_t kVolatile = MemorySemanticsVolatileMask;
constexpr uint32_t kBuffers = MemorySemanticsUniformMemoryMask;
constexpr uint32_t kShared = MemorySemanticsWorkgroupMemoryMask;
constexpr uint32_t kImages = MemorySemanticsImageMemoryMask;
constexpr uint32_t kOutputs = MemorySemanticsOutputMemoryMask;
constexpr uint32_t kCounters = MemorySemanticsAtomicCounterMemoryMask;
constexpr uint32_t kAllMemory = kBuffers | kShared | kImages;

bool usesMemoryModel(const BuiltinCall& call) {
    return call.unit.vulkanMemoryModel || call.getOptions().vulkanMemoryModel;
}

// In the Vulkan memory model, Device scope is an optional feature, so QueueFamily scope replaces it.
Expr* buildScopeOperand(const BuiltinCall& call, Scope scope) {
    return call.build.createUint(scope == ScopeDevice && usesMemoryModel(call) ? ScopeQueueFamily : scope);
}

// The memory order of a barrier without explicit semantics.
uint32_t getDefaultOrdering(Opcode opcode) {
    return opcode == newspv::OpControlBarrierArriveEXT ? kRelease
           : opcode == newspv::OpControlBarrierWaitEXT ? kAcquire
                                                       : kAcquireRelease;
}

// ---- Explicit scopes and semantics

const char* getSemanticsError(Opcode opcode, uint32_t storage, uint32_t semantics) {
    const uint32_t ordering = semantics & kOrderings;
    const bool isSplit = opcode == newspv::OpControlBarrierArriveEXT || opcode == newspv::OpControlBarrierWaitEXT;
    const bool isBarrier = opcode == OpMemoryBarrier || opcode == OpControlBarrier || isSplit;
    if ((storage & ~(kAllMemory | kOutputs)) != 0)
        return "requires storage semantics made of gl_StorageSemantics constants";
    if ((semantics & ~(kOrderings | kMakeAvailable | kMakeVisible | kVolatile)) != 0)
        return "requires memory semantics made of gl_Semantics constants";
    if (std::popcount(ordering) > 1) return "allows only one of acquire, release and acquire-release semantics";
    if (opcode == OpAtomicLoad && (ordering & ~kAcquire) != 0) return "cannot have release semantics on an atomic load";
    if (opcode == OpAtomicStore && (ordering & ~kRelease) != 0)
        return "cannot have acquire semantics on an atomic store";
    if (isSplit && (storage | ordering) != 0 && ordering != getDefaultOrdering(opcode))
        return "requires release semantics to arrive, and acquire semantics to wait";
    if (opcode == OpMemoryBarrier && ordering == 0) return "requires acquire, release or acquire-release semantics";
    if (isBarrier && ordering != 0 && storage == 0)
        return "requires storage semantics if it has acquire or release semantics";
    if (isBarrier && (semantics & kVolatile) != 0) return "cannot have volatile semantics";
    if ((semantics & kMakeAvailable) != 0 && (ordering & ~kAcquire) == 0)
        return "requires release semantics with gl_SemanticsMakeAvailable";
    if ((semantics & kMakeVisible) != 0 && (ordering & ~kRelease) == 0)
        return "requires acquire semantics with gl_SemanticsMakeVisible";
    return nullptr;
}

Expr* buildExplicitScope(const BuiltinCall& call, Expr* scope) {
    const int64_t value = call.getConstantValue(scope);
    if (value < ScopeDevice || value > ScopeShaderCallKHR)
        return call.reportError(scope->range, formatText("requires a gl_Scope constant, got {}", value));
    if (value == ScopeQueueFamily) call.unit.vulkanMemoryModel = true;
    return call.build.createUint(static_cast<uint32_t>(value));
}

// Combines the first two `arguments`, the storage semantics and the semantics, and checks them for `opcode` and
// `scope`.
Expr* buildExplicitSemantics(const BuiltinCall& call, Opcode opcode, Expr* scope, Exprs arguments) {
    const auto storage = static_cast<uint32_t>(call.getConstantValue(arguments[0]));
    const auto semantics = static_cast<uint32_t>(call.getConstantValue(arguments[1]));
    if (const char* message = getSemanticsError(opcode, storage, semantics))
        return call.reportError(call.range, message);
    if (call.getConstantValue(scope) == ScopeInvocation && (storage | semantics) != 0)
        return call.reportError(scope->range, "cannot have memory semantics with gl_ScopeInvocation");
    const bool isPatchScope =
        call.getConstantValue(scope) == ScopeWorkgroup && call.getOptions().stage == Stage::TessControl;
    if (isPatchScope || ((storage | semantics) & (kOutputs | kMakeAvailable | kMakeVisible | kVolatile)) != 0)
        call.unit.vulkanMemoryModel = true;
    // Vulkan forbids storage classes without a memory order, and the reverse. Neither has any effect.
    const bool orders = storage != 0 && (semantics & kOrderings) != 0;
    return call.build.createUint(orders ? storage | semantics : semantics & kVolatile);
}

// Vulkan requires the Equal semantics to be at least as strong as the Unequal, and both or neither to be Volatile.
std::array<Expr*, 2> buildCompareExchangeSemantics(const BuiltinCall& call, Expr* ifEqual, Expr* ifUnequal) {
    if (ifEqual->isError() || ifUnequal->isError()) return {ifEqual, ifUnequal};
    const auto unequal = static_cast<uint32_t>(call.getConstantValue(ifUnequal));
    uint32_t equal = static_cast<uint32_t>(call.getConstantValue(ifEqual)) | unequal;
    if (std::popcount(equal & kOrderings) > 1) equal = (equal & ~kOrderings) | kAcquireRelease;
    return {call.build.createUint(equal), call.build.createUint(unequal | (equal & kVolatile))};
}

// ---- Atomics

constexpr size_t getValueOperandCount(Opcode opcode) {
    if (opcode == OpAtomicLoad || opcode == OpAtomicIIncrement || opcode == OpAtomicIDecrement) return 0;
    return opcode == OpAtomicCompareExchange ? 2 : 1;
}

Feature getAtomicFeature(Opcode opcode, Type type) {
    if (type.isVector()) return Feature::AtomicHalfVectorsNv;
    const Scalar scalar = type.getScalar();
    if (!isFloat(scalar)) return getBitWidth(scalar) == 64 ? Feature::AtomicInt64 : Feature::Always;
    const bool needsAtomicFloat2 = scalar == Scalar::F16 || opcode == OpAtomicFMinEXT || opcode == OpAtomicFMaxEXT;
    return needsAtomicFloat2 ? Feature::AtomicFloat2 : Feature::AtomicFloat;
}

// `trailingArguments` holds the value operands, followed by GLSL's optional scope and semantics.
Expr* buildAtomic(const BuiltinCall& call, Expr* pointer, Exprs trailingArguments) {
    Builder& build = call.build;
    const Opcode opcode = call.getOpcode();
    const PointerInfo target = call.context().types.getPointerInfo(pointer->type);
    const Exprs values = trailingArguments.first(getValueOperandCount(opcode));
    const Exprs ordering = trailingArguments.subspan(values.size());
    const bool compares = values.size() == 2;

    OperandList operands({pointer});
    if (ordering.empty()) {
        operands.push(buildScopeOperand(call, target.storage == StorageClassWorkgroup ? ScopeWorkgroup : ScopeDevice));
        const bool isVolatile =
            usesMemoryModel(call) && getLvalueQualifiers(call.context().types, call[0]).has(Qualifier::Volatile);
        for (int i = compares ? 2 : 1; i > 0; --i) operands.push(build.createUint(isVolatile ? kVolatile : 0));
    } else {
        if (!call.requireFeature(Feature::MemoryScopeSemantics)) return build.createError();
        operands.push(buildExplicitScope(call, ordering[0]));
        Expr* semantics = buildExplicitSemantics(call, opcode, ordering[0], ordering.subspan(1));
        if (compares) {
            Expr* ifUnequal = buildExplicitSemantics(call, OpAtomicLoad, ordering[0], ordering.subspan(3));
            for (Expr* each : buildCompareExchangeSemantics(call, semantics, ifUnequal)) operands.push(each);
        } else {
            operands.push(semantics);
        }
    }
    if (!values.empty()) operands.push(values.back());
    if (compares) operands.push(values.front());
    return applyPrecision(build.createSideEffect(opcode, opcode == OpAtomicStore ? kVoid : target.pointee, operands),
                          ExprFlag::HighPrecision);
}

// Returns null after reporting an error.
Expr* buildAtomicPointer(const BuiltinCall& call) {
    Expr* lvalue = call[0];
    if (ImageOperands texel; findTexelOperands(lvalue, texel)) {
        const ImageShape shape(texel[ImageOperandRole::Image]->type);
        if (shape.components == 1 && getCanonicalScalar(shape.sampled) == shape.getTexelType().getScalar()) {
            return buildTexelPointer(call.build, shape.getTexelType().getScalar(), texel);
        }
        call.reportError(lvalue->range,
                         formatText("requires an element type that is a 32-bit or 64-bit scalar, got '{}'",
                                    call.context().getTypeName(shape.getElementType())));
        return nullptr;
    }
    const StorageClass storage = getLvalueStorage(call.context().types, lvalue);
    const Variable* root = getRootVariable(lvalue);
    if (storage == StorageClassStorageBuffer || storage == StorageClassPhysicalStorageBuffer ||
        storage == StorageClassWorkgroup || storage == StorageClassTaskPayloadWorkgroupEXT ||
        (root != nullptr && root->mode == ParameterMode::Reference)) {
        return call.build.createAddressOf(lvalue);
    }
    call.reportError(lvalue->range, "requires a destination in a storage buffer or in workgroup memory");
    return nullptr;
}

Expr* expandAtomic(const BuiltinCall& call) {
    Expr* pointer =
        call.requireFeature(getAtomicFeature(call.getOpcode(), call.generic)) ? buildAtomicPointer(call) : nullptr;
    return pointer != nullptr ? buildAtomic(call, pointer, call.arguments.subspan(1)) : call.build.createError();
}

// The optional last argument receives the original value. Values are bitcast to and from the destination's type.
Expr* expandInterlocked(const BuiltinCall& call) {
    Builder& build = call.build;
    Expr* pointer = buildAtomicPointer(call);
    if (pointer == nullptr) return build.createError();
    const size_t count = getValueOperandCount(call.getOpcode());
    OperandList values;
    for (Expr* value : call.arguments.subspan(1, count)) values.push(build.bitcast(value, call.generic));
    Expr* old = buildAtomic(call, pointer, Operands(values));
    Expr* output = call.arguments.size() > count + 1 ? call.arguments.back() : nullptr;
    return build.createVoidSequence(
        {output != nullptr ? build.createAssign(output, build.bitcast(old, output->type)) : old});
}

bool buildImageAtomicSignature(const SignatureRequest& request, Signature& signature) {
    const Type type = request.arguments[0]->type;
    if (!type.isImage()) return false;
    const ImageShape shape(type);
    const Opcode opcode = request.builtin.lowering.opcodes[shape.sampled];
    const bool holdsHalves = shape.format == ImageFormatRg16f || shape.format == ImageFormatRgba16f;
    signature.genericType =
        holdsHalves ? Type::makeVector(Scalar::F16, shape.format == ImageFormatRg16f ? 2 : 4) : shape.sampled;
    signature.result = opcode == OpAtomicStore ? kVoid : signature.genericType;
    signature.addParameter(type, ImageOperandRole::Image);
    signature.addParameter(getIntType(shape.getCoordinateCount()), ImageOperandRole::Coordinate);
    if (shape.multisampled) signature.addParameter(kInt, ImageOperandRole::Sample);
    for (size_t i = getValueOperandCount(opcode); i > 0; --i) signature.addParameter(signature.genericType);
    if (opcode != OpAtomicLoad && opcode != OpAtomicStore) signature.acceptCurrentArity();
    for (int i = opcode == OpAtomicCompareExchange ? 5 : 3; i > 0; --i)
        signature.addParameter(kInt, ImageOperandRole::None, Trait::Const);
    if (holdsHalves || (isFloat(shape.sampled) && opcode != OpAtomicExchange))
        signature.feature = getAtomicFeature(opcode, signature.genericType);
    return shape.isStorage() && !shape.isSubpass() && opcode != OpNop;
}

Expr* expandImageAtomic(const BuiltinCall& call) {
    const ImageOperands operands(call);
    const ImageShape shape(call[0]->type);
    if (!checkImageAccess(call, call.getOpcode() != OpAtomicStore, call.getOpcode() != OpAtomicLoad))
        return call.build.createError();
    if (call.generic.isScalar() && !supportsAtomics(shape.format)) {
        return call.reportError(call[0]->range, "requires an image with the format r32i, r32ui, r32f, r64i or r64ui");
    }
    Expr* pointer = buildTexelPointer(call.build, call.generic, operands);
    return buildAtomic(call, pointer, call.arguments.subspan(shape.multisampled ? 3 : 2));
}

Expr* expandAtomicCounter(const BuiltinCall& call) {
    Builder& build = call.build;
    const Variable* root = getRootVariable(call[0]);
    if (root == nullptr || (root->storage != StorageClassAtomicCounter && root->mode != ParameterMode::Reference))
        return call.reportError(call[0]->range, "requires an argument of type 'atomic_uint'");
    Expr* old = buildAtomic(call, build.createAddressOf(call[0]), call.arguments.subspan(1));
    return call.getOpcode() == OpAtomicIDecrement ? build.createBinary(BinaryOp::Subtract, old, build.createUint(1))
                                                  : old;
}

// ---- Barriers. The lowering's `data` is the storage semantics.

template <Scope MemoryScope> Expr* expandBarrier(const BuiltinCall& call) {
    Builder& build = call.build;
    const bool hasCounters = call.data() == kAllMemory && call.getOptions().target.api == Api::OpenGl;
    OperandList operands;
    if (call.getOpcode() != OpMemoryBarrier)
        operands.push(build.createUint(MemoryScope == ScopeSubgroup ? ScopeSubgroup : ScopeWorkgroup));
    operands.append(
        {buildScopeOperand(call, MemoryScope),
         build.createUint(getDefaultOrdering(call.getOpcode()) | call.data() | (hasCounters ? kCounters : 0))});
    return build.createSideEffect(call.getOpcode(), kVoid, operands);
}

// In a tessellation control shader, the barrier implicitly orders the patch's outputs.
Expr* expandStageBarrier(const BuiltinCall& call) {
    Builder& build = call.build;
    if (call.getOptions().stage != Stage::TessControl) return expandBarrier<ScopeWorkgroup>(call);
    const bool isExplicit = usesMemoryModel(call);
    return build.createSideEffect(
        OpControlBarrier, kVoid,
        {build.createUint(ScopeWorkgroup), build.createUint(isExplicit ? ScopeWorkgroup : ScopeInvocation),
         build.createUint(isExplicit ? kAcquireRelease | kOutputs : 0)});
}

Expr* expandExplicitBarrier(const BuiltinCall& call) {
    const int64_t execution =
        call.getOpcode() != OpMemoryBarrier ? call.getConstantValue(call[0]) : int64_t{ScopeWorkgroup};
    if (execution != ScopeWorkgroup && execution != ScopeSubgroup)
        return call.reportError(
            call[0]->range,
            formatText("requires the execution scope gl_ScopeWorkgroup or gl_ScopeSubgroup, got {}", execution));
    OperandList operands;
    for (Expr* scope : call.arguments.first(call.arguments.size() - 2)) operands.push(buildExplicitScope(call, scope));
    operands.push(buildExplicitSemantics(call, call.getOpcode(), call.arguments.last(3)[0], call.arguments.last(2)));
    return call.build.createSideEffect(call.getOpcode(), kVoid, operands);
}

// The storage semantics for the first argument of Barrier(): a resource, or a mask of MEMORY_TYPE_FLAG.
std::optional<uint32_t> getBarrierStorage(const BuiltinCall& call) {
    constexpr int64_t kUavMemory = 1;
    constexpr int64_t kGroupSharedMemory = 2;
    constexpr int64_t kAllMemoryTypes = 15;
    const Type type = call[0]->type;
    if (type.isImage()) return kImages;
    if (type.isStruct() && call.context().types.containsHandles(type)) return kBuffers;
    if (!call[0]->isConstant() || !type.isScalar() || !type.hasIntegerComponents()) return std::nullopt;
    const int64_t flags = call.getConstantValue(call[0]);
    if (flags != kAllMemoryTypes && (flags & ~(kUavMemory | kGroupSharedMemory)) != 0) return std::nullopt;
    return ((flags & kUavMemory) != 0 ? kBuffers | kImages : 0) | ((flags & kGroupSharedMemory) != 0 ? kShared : 0);
}

// Barrier() of Shader Model 6.8. Its second argument is a mask of BARRIER_SEMANTIC_FLAG.
Expr* expandHlslBarrier(const BuiltinCall& call) {
    constexpr int64_t kGroupSync = 1;
    constexpr int64_t kGroupScope = 2;
    constexpr int64_t kDeviceOrReorderScope = 4 | 8;
    Builder& build = call.build;
    const std::optional<uint32_t> storage = getBarrierStorage(call);
    if (!storage) {
        return call.reportError(
            call[0]->range,
            "requires a resource, ALL_MEMORY, or a constant mask of UAV_MEMORY and GROUP_SHARED_MEMORY");
    }
    const int64_t flags = call.getConstantValue(call[1]);
    if (!call[1]->isConstant() || (flags & ~(kGroupSync | kGroupScope | kDeviceOrReorderScope)) != 0) {
        return call.reportError(call[1]->range,
                                "requires a constant mask of GROUP_SYNC, GROUP_SCOPE, DEVICE_SCOPE and REORDER_SCOPE");
    }
    Expr* scope = buildScopeOperand(call, (flags & kDeviceOrReorderScope) != 0 ? ScopeDevice : ScopeWorkgroup);
    Expr* semantics = build.createUint(*storage != 0 ? kAcquireRelease | *storage : 0);
    if ((flags & kGroupSync) != 0)
        return build.createSideEffect(OpControlBarrier, kVoid, {build.createUint(ScopeWorkgroup), scope, semantics});
    return flags != 0 && *storage != 0 ? build.createSideEffect(OpMemoryBarrier, kVoid, {scope, semantics})
                                       : build.createVoidSequence({});
}

// ---- Table

using enum Feature;

constexpr OpcodesByScalarClass kAdd{OpAtomicFAddEXT, OpAtomicIAdd, OpAtomicIAdd};
constexpr OpcodesByScalarClass kMin{OpAtomicFMinEXT, OpAtomicSMin, OpAtomicUMin};
constexpr OpcodesByScalarClass kMax{OpAtomicFMaxEXT, OpAtomicSMax, OpAtomicUMax};
constexpr OpcodesByScalarClass kAnd{OpNop, OpAtomicAnd, OpAtomicAnd};
constexpr OpcodesByScalarClass kOr{OpNop, OpAtomicOr, OpAtomicOr};
constexpr OpcodesByScalarClass kXor{OpNop, OpAtomicXor, OpAtomicXor};
constexpr OpcodesByScalarClass kCompareExchange{OpNop, OpAtomicCompareExchange, OpAtomicCompareExchange};

constexpr Scalars kIntegers32And64 = kIntegers32 | Scalars{Scalar::I64, Scalar::U64};
constexpr Scalars kAtomicScalars = kIntegers32And64 | kFloats;
constexpr Prototype kReadModifyWrite{"S(ref S, S | const int, const int, const int)", kAtomicScalars};
constexpr Prototype kIntegerReadModifyWrite{"S(ref S, S | const int, const int, const int)", kIntegers32And64};
constexpr Prototype kHalfVectorReadModifyWrite{"T(ref T, T)", Scalar::F16, Shapes::Vector};
constexpr Prototype kInterlocked{"void(ref S, S | out S)", kIntegers32And64};
constexpr Prototype kInterlockedSigned{"void(ref S, int | out S)", Scalar::U32};
constexpr Stages kBarrierStages = kWorkgroupStages | Stage::TessControl;

constexpr Builtin makeImageAtomic(std::string_view name, OpcodesByScalarClass opcodes, Feature feature = ImageAtomics) {
    return {name, "", buildImageAtomicSignature, {expandImageAtomic, opcodes}, feature};
}

constexpr Builtin makeCounterAtomic(std::string_view name, Op opcode) {
    constexpr Prototype kPrototypes[] = {"uint(lvalue uint)", "uint(lvalue uint, uint)",
                                         "uint(lvalue uint, uint, uint)"};
    const size_t values = getValueOperandCount(static_cast<Opcode>(opcode));
    const Feature feature = values == 0             ? AtomicCounters
                            : name.ends_with("ARB") ? AtomicCounterOpsArb
                                                    : AtomicCounterOps;
    return {name, "", kPrototypes[values], {expandAtomicCounter, opcode}, feature};
}

template <Scope MemoryScope> constexpr BuiltinLowering makeMemoryBarrier(uint32_t memory) {
    return {expandBarrier<MemoryScope>, OpMemoryBarrier, memory};
}
template <Scope MemoryScope> constexpr BuiltinLowering makeControlBarrier(uint32_t memory) {
    return {expandBarrier<MemoryScope>, OpControlBarrier, memory};
}

constexpr Builtin kMemoryBuiltins[] = {
    {"atomicAdd", "", kReadModifyWrite, {expandAtomic, kAdd}, Glsl140},
    {"atomicMin", "", kReadModifyWrite, {expandAtomic, kMin}, Glsl140},
    {"atomicMax", "", kReadModifyWrite, {expandAtomic, kMax}, Glsl140},
    {"atomicAnd", "", kIntegerReadModifyWrite, {expandAtomic, kAnd}, Glsl140},
    {"atomicOr", "", kIntegerReadModifyWrite, {expandAtomic, kOr}, Glsl140},
    {"atomicXor", "", kIntegerReadModifyWrite, {expandAtomic, kXor}, Glsl140},
    {"atomicExchange", "", kReadModifyWrite, {expandAtomic, OpAtomicExchange}, Glsl140},
    {"atomicCompSwap",
     "",
     {"S(ref S, S, S | const int, const int, const int, const int, const int)", kIntegers32And64},
     {expandAtomic, kCompareExchange},
     Glsl140},
    {"atomicAdd", "", kHalfVectorReadModifyWrite, {expandAtomic, kAdd}, AtomicHalfVectorsNv},
    {"atomicMin", "", kHalfVectorReadModifyWrite, {expandAtomic, kMin}, AtomicHalfVectorsNv},
    {"atomicMax", "", kHalfVectorReadModifyWrite, {expandAtomic, kMax}, AtomicHalfVectorsNv},
    {"atomicExchange", "", kHalfVectorReadModifyWrite, {expandAtomic, OpAtomicExchange}, AtomicHalfVectorsNv},
    {"atomicLoad",
     "",
     {"S(lvalue S, const int, const int, const int)", kAtomicScalars},
     {expandAtomic, OpAtomicLoad},
     MemoryScopeSemantics},
    {"atomicStore",
     "",
     {"void(ref S, S, const int, const int, const int)", kAtomicScalars},
     {expandAtomic, OpAtomicStore},
     MemoryScopeSemantics},

    makeImageAtomic("imageAtomicAdd", kAdd),
    makeImageAtomic("imageAtomicMin", kMin),
    makeImageAtomic("imageAtomicMax", kMax),
    makeImageAtomic("imageAtomicAnd", kAnd),
    makeImageAtomic("imageAtomicOr", kOr),
    makeImageAtomic("imageAtomicXor", kXor),
    makeImageAtomic("imageAtomicExchange", OpAtomicExchange),
    makeImageAtomic("imageAtomicCompSwap", kCompareExchange),
    makeImageAtomic("imageAtomicLoad", OpAtomicLoad, MemoryScopeSemantics),
    makeImageAtomic("imageAtomicStore", OpAtomicStore, MemoryScopeSemantics),

    {"", "InterlockedAdd", kInterlocked, {expandInterlocked, kAdd}},
    {"", "InterlockedMin", kInterlocked, {expandInterlocked, kMin}},
    {"", "InterlockedMax", kInterlocked, {expandInterlocked, kMax}},
    {"", "InterlockedAnd", kInterlocked, {expandInterlocked, kAnd}},
    {"", "InterlockedOr", kInterlocked, {expandInterlocked, kOr}},
    {"", "InterlockedXor", kInterlocked, {expandInterlocked, kXor}},
    {"",
     "InterlockedExchange",
     {"void(ref S, S, out S)", kIntegers32And64 | Scalar::F32},
     {expandInterlocked, OpAtomicExchange}},
    {"", "InterlockedCompareStore", {"void(ref S, S, S)", kIntegers32And64}, {expandInterlocked, kCompareExchange}},
    {"",
     "InterlockedCompareExchange",
     {"void(ref S, S, S, out S)", kIntegers32And64},
     {expandInterlocked, kCompareExchange}},
    // A byte-address buffer's words are unsigned, and the type of the value selects the signed comparison.
    {"", "RWByteAddressBuffer::InterlockedMin", kInterlockedSigned, {expandInterlocked, OpAtomicSMin}},
    {"", "RWByteAddressBuffer::InterlockedMax", kInterlockedSigned, {expandInterlocked, OpAtomicSMax}},
    // These bitcast floats to the words of a byte-address buffer.
    {"",
     "InterlockedExchangeFloat",
     {"void(ref S, float, out float)", kIntegers32},
     {expandInterlocked, OpAtomicExchange}},
    {"",
     "InterlockedCompareStoreFloatBitwise",
     {"void(ref S, float, float)", kIntegers32},
     {expandInterlocked, kCompareExchange}},
    {"",
     "InterlockedCompareExchangeFloatBitwise",
     {"void(ref S, float, float, out float)", kIntegers32},
     {expandInterlocked, kCompareExchange}},

    makeCounterAtomic("atomicCounter", OpAtomicLoad),
    makeCounterAtomic("atomicCounterIncrement", OpAtomicIIncrement),
    makeCounterAtomic("atomicCounterDecrement", OpAtomicIDecrement),
    makeCounterAtomic("atomicCounterAdd", OpAtomicIAdd),
    makeCounterAtomic("atomicCounterSubtract", OpAtomicISub),
    makeCounterAtomic("atomicCounterMin", OpAtomicUMin),
    makeCounterAtomic("atomicCounterMax", OpAtomicUMax),
    makeCounterAtomic("atomicCounterAnd", OpAtomicAnd),
    makeCounterAtomic("atomicCounterOr", OpAtomicOr),
    makeCounterAtomic("atomicCounterXor", OpAtomicXor),
    makeCounterAtomic("atomicCounterExchange", OpAtomicExchange),
    makeCounterAtomic("atomicCounterCompSwap", OpAtomicCompareExchange),
    makeCounterAtomic("atomicCounterAddARB", OpAtomicIAdd),
    makeCounterAtomic("atomicCounterSubtractARB", OpAtomicISub),
    makeCounterAtomic("atomicCounterMinARB", OpAtomicUMin),
    makeCounterAtomic("atomicCounterMaxARB", OpAtomicUMax),
    makeCounterAtomic("atomicCounterAndARB", OpAtomicAnd),
    makeCounterAtomic("atomicCounterOrARB", OpAtomicOr),
    makeCounterAtomic("atomicCounterXorARB", OpAtomicXor),
    makeCounterAtomic("atomicCounterExchangeARB", OpAtomicExchange),
    makeCounterAtomic("atomicCounterCompSwapARB", OpAtomicCompareExchange),

    {"barrier", "", "void()", {expandStageBarrier, OpControlBarrier, kShared}, Glsl150, kBarrierStages},
    {"controlBarrier",
     "",
     "void(const int, const int, const int, const int)",
     {expandExplicitBarrier, OpControlBarrier},
     MemoryScopeSemantics},
    {"controlBarrierArrive",
     "",
     "void()",
     {expandBarrier<ScopeWorkgroup>, newspv::OpControlBarrierArriveEXT, kShared},
     SplitBarrier,
     kWorkgroupStages},
    {"controlBarrierArrive",
     "",
     "void(const int, const int, const int, const int)",
     {expandExplicitBarrier, newspv::OpControlBarrierArriveEXT},
     SplitBarrier},
    {"controlBarrierWait",
     "",
     "void()",
     {expandBarrier<ScopeWorkgroup>, newspv::OpControlBarrierWaitEXT, kShared},
     SplitBarrier,
     kWorkgroupStages},
    {"controlBarrierWait",
     "",
     "void(const int, const int, const int, const int)",
     {expandExplicitBarrier, newspv::OpControlBarrierWaitEXT},
     SplitBarrier},
    {"memoryBarrier",
     "",
     "void(const int, const int, const int)",
     {expandExplicitBarrier, OpMemoryBarrier},
     MemoryScopeSemantics},
    {"memoryBarrier", "AllMemoryBarrier", "void()", makeMemoryBarrier<ScopeDevice>(kAllMemory), MemoryBarriers},
    {"memoryBarrierBuffer", "", "void()", makeMemoryBarrier<ScopeDevice>(kBuffers), MemoryBarriers},
    {"memoryBarrierImage", "", "void()", makeMemoryBarrier<ScopeDevice>(kImages), MemoryBarriers},
    {"memoryBarrierShared", "", "void()", makeMemoryBarrier<ScopeDevice>(kShared), MemoryBarriers, kWorkgroupStages},
    {"memoryBarrierAtomicCounter", "", "void()", makeMemoryBarrier<ScopeDevice>(kCounters), OpenGl},
    {"groupMemoryBarrier", "", "void()", makeMemoryBarrier<ScopeWorkgroup>(kAllMemory), MemoryBarriers,
     kWorkgroupStages},
    {"subgroupBarrier", "", "void()", makeControlBarrier<ScopeSubgroup>(kAllMemory), SubgroupBasic},
    {"subgroupMemoryBarrier", "", "void()", makeMemoryBarrier<ScopeSubgroup>(kAllMemory), SubgroupBasic},
    {"subgroupMemoryBarrierBuffer", "", "void()", makeMemoryBarrier<ScopeSubgroup>(kBuffers), SubgroupBasic},
    {"subgroupMemoryBarrierImage", "", "void()", makeMemoryBarrier<ScopeSubgroup>(kImages), SubgroupBasic},
    {"subgroupMemoryBarrierShared", "", "void()", makeMemoryBarrier<ScopeSubgroup>(kShared), SubgroupBasic,
     kWorkgroupStages},
    {"", "Barrier", "void(any, const uint)", expandHlslBarrier},
    {"", "DeviceMemoryBarrier", "void()", makeMemoryBarrier<ScopeDevice>(kBuffers | kImages)},
    {"", "GroupMemoryBarrier", "void()", makeMemoryBarrier<ScopeWorkgroup>(kShared), Always, kWorkgroupStages},
    {"", "AllMemoryBarrierWithGroupSync", "void()", makeControlBarrier<ScopeDevice>(kAllMemory), Always,
     kBarrierStages},
    {"", "DeviceMemoryBarrierWithGroupSync", "void()", makeControlBarrier<ScopeDevice>(kBuffers | kImages), Always,
     kBarrierStages},
    {"",
     "GroupMemoryBarrierWithGroupSync",
     "void()",
     {expandStageBarrier, OpControlBarrier, kShared},
     Always,
     kBarrierStages},
};

}  // namespace

BuiltinTable getMemoryBuiltins() { return kMemoryBuiltins; }

}  // namespace shadercook::builtins
