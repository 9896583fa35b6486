// Subgroup operations, which HLSL calls wave and quad intrinsics.
#include <bit>

#include "builtins/builtin.h"

namespace shadercook::builtins {
namespace {

using namespace spv;

constexpr Type kBallot = Type::makeVector(Scalar::U32, 4);

Feature getExtendedTypeFeature(Scalar scalar) {
    if (scalar == Scalar::F16) return Feature::SubgroupFloat16;
    if (!isInteger(scalar) || getBitWidth(scalar) == 32) return Feature::Always;
    if (getBitWidth(scalar) == 64) return Feature::SubgroupInt64;
    return getBitWidth(scalar) == 8 ? Feature::SubgroupInt8 : Feature::SubgroupInt16;
}

bool checkSubgroupSupport(const BuiltinCall& call) {
    if (call.getOptions().target.spirvMinor < 3) {
        call.reportError(call.range, "requires SPIR-V 1.3: target Vulkan 1.1 or later");
        return false;
    }
    return call.row.feature == Feature::BallotAmd ||
           call.requireFeature(getExtendedTypeFeature(call.generic.getScalar()));
}

// Modeled as a side effect, because the result depends on which invocations are active.
Expr* buildSubgroupInstruction(const BuiltinCall& call, Opcode opcode, Type type, Operands operands) {
    if (!checkSubgroupSupport(call)) return call.build.createError();
    OperandList all({call.build.createUint(ScopeSubgroup)});
    all.append(operands);
    return call.build.createSideEffect(opcode, type, all);
}

Expr* expandSubgroupInstruction(const BuiltinCall& call) {
    return buildSubgroupInstruction(call, call.getOpcode(), call.result, call.arguments);
}

// The lowering's `data` is the spv::GroupOperation.
Expr* expandGroupOperation(const BuiltinCall& call) {
    OperandList operands({call.build.createLiteral(call.data())});
    operands.append(call.arguments);
    return buildSubgroupInstruction(call, call.getOpcode(), call.result, operands);
}

// The last argument is the cluster size.
template <BuiltinLowering::Expansion Then> Expr* expandClustered(const BuiltinCall& call) {
    const Expr* size = call.arguments.back();
    if (size->isConstant() && !std::has_single_bit(static_cast<uint64_t>(call.getConstantValue(size)))) {
        return call.reportError(size->range, formatText("requires a cluster size that is a power of two, got {}",
                                                        call.getConstantValue(size)));
    }
    return Then(call);
}

Expr* expandBroadcast(const BuiltinCall& call) {
    if (!call[1]->isConstantOrSpec() && call.getOptions().target.spirvMinor < 5) {
        return call.reportError(call[1]->range, "requires a constant invocation index before SPIR-V 1.5");
    }
    return expandSubgroupInstruction(call);
}

Expr* expandQuadReadLaneAt(const BuiltinCall& call) {
    if (call.function != nullptr) call.function->usesQuads = true;
    if (call[1]->isConstant()) return expandSubgroupInstruction(call);
    Builder& build = call.build;
    Expr* lane = getBuiltInVariable(call, BuiltInSubgroupLocalInvocationId, kUint);
    Expr* source =
        build.createBinary(BinaryOp::Or, build.createBinary(BinaryOp::And, lane, build.createUint(~3U)), call[1]);
    return buildSubgroupInstruction(call, OpGroupNonUniformShuffle, call.result, {call[0], source});
}

Expr* buildQuadSwap(const BuiltinCall& call, Expr* value, uint32_t direction) {
    if (call.function != nullptr) call.function->usesQuads = true;
    return buildSubgroupInstruction(call, OpGroupNonUniformQuadSwap, value->type,
                                    {value, call.build.createUint(direction)});
}

Expr* expandQuadSwap(const BuiltinCall& call) { return buildQuadSwap(call, call[0], call.data()); }

// Uses two quad swaps, which need no extension.
template <BinaryOp Join> Expr* expandQuadVote(const BuiltinCall& call) {
    Expr* votes = call[0];
    for (uint32_t direction = 0; direction < 2; ++direction) {
        votes = call.build.evaluateOnce(votes);
        Expr* other = buildQuadSwap(call, votes, direction);
        if (other->isError()) return other;
        votes = call.build.createBinary(Join, votes, other);
    }
    return votes;
}

Expr* expandWaveActiveAllEqual(const BuiltinCall& call) {
    Expr* value = call.evaluateOnce(0);
    OperandList results;
    for (uint32_t i = 0; i < value->type.getComponentCount(); ++i) {
        Expr* result =
            buildSubgroupInstruction(call, OpGroupNonUniformAllEqual, kBool, {call.build.extractComponent(value, i)});
        if (result->isError()) return result;
        results.push(result);
    }
    return call.build.construct(call.result, results);
}

Expr* expandWaveCountBits(const BuiltinCall& call) {
    Builder& build = call.build;
    Expr* ballot = buildSubgroupInstruction(call, OpGroupNonUniformBallot, kBallot, {call[0]});
    if (call.arguments.size() > 1) ballot = build.createBinary(BinaryOp::And, ballot, call[1]);
    return buildSubgroupInstruction(call, OpGroupNonUniformBallotBitCount, kUint,
                                    {build.createLiteral(call.data()), ballot});
}

Expr* expandPartition(const BuiltinCall& call) {
    Builder& build = call.build;
    if (!checkSubgroupSupport(call)) return build.createError();
    const auto match = [&](Expr* value) {
        return build.createSideEffect(OpGroupNonUniformPartitionNV, call.result, {value});
    };
    if (!call.generic.isMatrix()) return match(call[0]);
    // Lanes match in a matrix if they match in each column.
    Expr* matrix = call.evaluateOnce(0);
    Expr* lanes = match(build.extractElement(matrix, 0));
    for (uint32_t column = 1; column < call.generic.getColumnCount(); ++column)
        lanes = build.createBinary(BinaryOp::And, lanes, match(build.extractElement(matrix, column)));
    return lanes;
}

Expr* expandBallotArb(const BuiltinCall& call) {
    Builder& build = call.build;
    return build.bitcast(build.createSlice(build.createSideEffect(OpSubgroupBallotKHR, kBallot, call.arguments), 0, 2),
                         call.result);
}

// ---- GL_AMD_shader_ballot, lowered to core instructions

Expr* expandMbcntAmd(const BuiltinCall& call) {
    Builder& build = call.build;
    const Type words = Type::makeVector(Scalar::U32, 2);
    Expr* ballot = build.construct(kBallot, {build.bitcast(call[0], words), build.createZero(words)});
    return buildSubgroupInstruction(call, OpGroupNonUniformBallotBitCount, kUint,
                                    {build.createLiteral(GroupOperationExclusiveScan), ballot});
}

Expr* expandWriteInvocationAmd(const BuiltinCall& call) {
    Expr* lane = getBuiltInVariable(call, BuiltInSubgroupLocalInvocationId, kUint);
    return call.build.createSelect(call.build.createBinary(BinaryOp::Equal, lane, call[2]), call[1], call[0]);
}

// A uvec4 selects lanes within a quad. A uvec3 holds AND, OR and XOR masks for the index within 32 lanes.
Expr* expandSwizzleInvocationsAmd(const BuiltinCall& call) {
    using enum BinaryOp;
    Builder& build = call.build;
    Expr* lane = getBuiltInVariable(call, BuiltInSubgroupLocalInvocationId, kUint);
    const bool hasOffsets = call[1]->type.getRowCount() == 4;
    Expr* mask = build.createUint(hasOffsets ? 3 : 31);
    Expr* low = hasOffsets ? build.createIndex(call[1], build.createBinary(And, lane, mask))
                           : build.createBinary(
                                 Xor,
                                 build.createBinary(Or, build.createBinary(And, lane, build.extractElement(call[1], 0)),
                                                    build.extractElement(call[1], 1)),
                                 build.extractElement(call[1], 2));
    Expr* source = build.evaluateOnce(build.createBinary(
        Or, build.createBinary(And, lane, build.createUnary(UnaryOp::Not, mask)), build.createBinary(And, low, mask)));
    Expr* active = buildSubgroupInstruction(call, OpGroupNonUniformBallot, kBallot, {build.createBool(true)});
    if (active->isError()) return active;
    return build.createSelect(
        buildSubgroupInstruction(call, OpGroupNonUniformBallotBitExtract, kBool, {active, source}),
        buildSubgroupInstruction(call, OpGroupNonUniformShuffle, call.result, {call[0], source}),
        build.createZero(call.result));
}

constexpr Builtin requireAmdBallot(Builtin builtin) {
    builtin.feature = Feature::BallotAmd;
    return builtin;
}

// ---- Table

using enum Feature;

constexpr OpcodesByScalarClass kAdd{OpGroupNonUniformFAdd, OpGroupNonUniformIAdd, OpGroupNonUniformIAdd};
constexpr OpcodesByScalarClass kMul{OpGroupNonUniformFMul, OpGroupNonUniformIMul, OpGroupNonUniformIMul};
constexpr OpcodesByScalarClass kMin{OpGroupNonUniformFMin, OpGroupNonUniformSMin, OpGroupNonUniformUMin};
constexpr OpcodesByScalarClass kMax{OpGroupNonUniformFMax, OpGroupNonUniformSMax, OpGroupNonUniformUMax};
constexpr OpcodesByScalarClass kAnd{OpNop, OpGroupNonUniformBitwiseAnd, OpGroupNonUniformBitwiseAnd,
                                    OpGroupNonUniformLogicalAnd};
constexpr OpcodesByScalarClass kOr{OpNop, OpGroupNonUniformBitwiseOr, OpGroupNonUniformBitwiseOr,
                                   OpGroupNonUniformLogicalOr};
constexpr OpcodesByScalarClass kXor{OpNop, OpGroupNonUniformBitwiseXor, OpGroupNonUniformBitwiseXor,
                                    OpGroupNonUniformLogicalXor};

// Makes the table entries for one group operation, such as an exclusive scan.
struct GroupOperationFactory {
    Prototype prototype;
    BuiltinLowering::Expansion expansion;
    GroupOperation operation;
    Feature feature;

    constexpr Builtin operator()(std::string_view glsl, std::string_view hlsl, OpcodesByScalarClass opcodes) const {
        Builtin builtin{glsl, hlsl, prototype, {expansion, opcodes, operation}, feature};
        builtin.prototype.scalars = opcodes[Scalar::F32] != OpNop ? kNumbers : kIntegers | Scalar::Bool;
        return builtin;
    }
};

constexpr GroupOperationFactory kReduce{"T(T)", expandGroupOperation, GroupOperationReduce, SubgroupArithmetic};
constexpr GroupOperationFactory kInclusive{"T(T)", expandGroupOperation, GroupOperationInclusiveScan,
                                           SubgroupArithmetic};
constexpr GroupOperationFactory kExclusive{"T(T)", expandGroupOperation, GroupOperationExclusiveScan,
                                           SubgroupArithmetic};
constexpr GroupOperationFactory kClustered{"first T(T, const uint)", expandClustered<expandGroupOperation>,
                                           GroupOperationClusteredReduce, SubgroupClustered};
constexpr Prototype kPartitionedOperation{"first T(T, uint4)"};
constexpr GroupOperationFactory kPartitionedReduce{kPartitionedOperation, expandGroupOperation,
                                                   GroupOperationPartitionedReduceNV, SubgroupPartitionedNv};
constexpr GroupOperationFactory kPartitionedInclusive{kPartitionedOperation, expandGroupOperation,
                                                      GroupOperationPartitionedInclusiveScanNV, SubgroupPartitionedNv};
constexpr GroupOperationFactory kPartitionedExclusive{kPartitionedOperation, expandGroupOperation,
                                                      GroupOperationPartitionedExclusiveScanNV, SubgroupPartitionedNv};

constexpr Prototype kLaneRead{"first T(T, uint)"};
constexpr Prototype kBallotQuery{"uint(uint4)"};
constexpr Prototype kVote{"bool(bool)"};
constexpr Op kBitCount = OpGroupNonUniformBallotBitCount;

constexpr Builtin kSubgroupBuiltins[] = {
    {"subgroupElect", "WaveIsFirstLane", "bool()", {expandSubgroupInstruction, OpGroupNonUniformElect}, SubgroupBasic},
    {"", "WaveGetLaneCount", "uint()", {expandInputRead, {}, BuiltInSubgroupSize}},
    {"", "WaveGetLaneIndex", "uint()", {expandInputRead, {}, BuiltInSubgroupLocalInvocationId}},
    {"", "GetGroupWaveCount", "uint()", {expandInputRead, {}, BuiltInNumSubgroups}, Always, kWorkgroupStages},
    {"", "GetGroupWaveIndex", "uint()", {expandInputRead, {}, BuiltInSubgroupId}, Always, kWorkgroupStages},

    {"subgroupAll", "WaveActiveAllTrue", kVote, {expandSubgroupInstruction, OpGroupNonUniformAll}, SubgroupVote},
    {"subgroupAny", "WaveActiveAnyTrue", kVote, {expandSubgroupInstruction, OpGroupNonUniformAny}, SubgroupVote},
    {"subgroupAllEqual",
     "WaveActiveAllEqualBool",
     {"bool(T)", kAnyScalar, Shapes::ScalarOrVector},
     {expandSubgroupInstruction, OpGroupNonUniformAllEqual},
     SubgroupVote},
    {"", "WaveActiveAllEqual", "boolN(T)", expandWaveActiveAllEqual},
    {"subgroupQuadAll", "", kVote, {expandToSideEffect, newspv::OpGroupNonUniformQuadAllKHR}, QuadControl},
    {"subgroupQuadAny", "", kVote, {expandToSideEffect, newspv::OpGroupNonUniformQuadAnyKHR}, QuadControl},
    {"", "QuadAll", kVote, expandQuadVote<BinaryOp::And>},
    {"", "QuadAny", kVote, expandQuadVote<BinaryOp::Or>},

    {"subgroupBallot",
     "WaveActiveBallot",
     "highp uint4(bool)",
     {expandSubgroupInstruction, OpGroupNonUniformBallot},
     SubgroupBallot},
    {"subgroupBroadcast", "", kLaneRead, {expandBroadcast, OpGroupNonUniformBroadcast}, SubgroupBallot},
    {"subgroupBroadcastFirst",
     "WaveReadLaneFirst",
     "T(T)",
     {expandSubgroupInstruction, OpGroupNonUniformBroadcastFirst},
     SubgroupBallot},
    {"subgroupInverseBallot",
     "",
     "bool(uint4)",
     {expandSubgroupInstruction, OpGroupNonUniformInverseBallot},
     SubgroupBallot},
    {"subgroupBallotBitExtract",
     "",
     "bool(uint4, uint)",
     {expandSubgroupInstruction, OpGroupNonUniformBallotBitExtract},
     SubgroupBallot},
    {"subgroupBallotBitCount",
     "",
     kBallotQuery,
     {expandGroupOperation, kBitCount, GroupOperationReduce},
     SubgroupBallot},
    {"subgroupBallotInclusiveBitCount",
     "",
     kBallotQuery,
     {expandGroupOperation, kBitCount, GroupOperationInclusiveScan},
     SubgroupBallot},
    {"subgroupBallotExclusiveBitCount",
     "",
     kBallotQuery,
     {expandGroupOperation, kBitCount, GroupOperationExclusiveScan},
     SubgroupBallot},
    {"subgroupBallotFindLSB",
     "",
     kBallotQuery,
     {expandSubgroupInstruction, OpGroupNonUniformBallotFindLSB},
     SubgroupBallot},
    {"subgroupBallotFindMSB",
     "",
     kBallotQuery,
     {expandSubgroupInstruction, OpGroupNonUniformBallotFindMSB},
     SubgroupBallot},
    {"", "WaveActiveCountBits", "uint(bool)", {expandWaveCountBits, {}, GroupOperationReduce}},
    {"", "WavePrefixCountBits", "uint(bool)", {expandWaveCountBits, {}, GroupOperationExclusiveScan}},
    {"", "WaveMultiPrefixCountBits", "uint(bool, uint4)", {expandWaveCountBits, {}, GroupOperationExclusiveScan}},

    {"subgroupShuffle",
     "WaveReadLaneAt",
     kLaneRead,
     {expandSubgroupInstruction, OpGroupNonUniformShuffle},
     SubgroupShuffle},
    {"subgroupShuffleXor", "", kLaneRead, {expandSubgroupInstruction, OpGroupNonUniformShuffleXor}, SubgroupShuffle},
    {"subgroupShuffleUp",
     "",
     kLaneRead,
     {expandSubgroupInstruction, OpGroupNonUniformShuffleUp},
     SubgroupShuffleRelative},
    {"subgroupShuffleDown",
     "",
     kLaneRead,
     {expandSubgroupInstruction, OpGroupNonUniformShuffleDown},
     SubgroupShuffleRelative},
    {"subgroupRotate", "", kLaneRead, {expandSubgroupInstruction, OpGroupNonUniformRotateKHR}, SubgroupRotate},
    {"subgroupClusteredRotate",
     "",
     "first T(T, uint, const uint)",
     {expandClustered<expandSubgroupInstruction>, OpGroupNonUniformRotateKHR},
     SubgroupRotate},

    {"subgroupQuadBroadcast", "", kLaneRead, {expandBroadcast, OpGroupNonUniformQuadBroadcast}, SubgroupQuad},
    {"", "QuadReadLaneAt", kLaneRead, {expandQuadReadLaneAt, OpGroupNonUniformQuadBroadcast}},
    {"subgroupQuadSwapHorizontal", "QuadReadAcrossX", "T(T)", {expandQuadSwap, {}, 0}, SubgroupQuad},
    {"subgroupQuadSwapVertical", "QuadReadAcrossY", "T(T)", {expandQuadSwap, {}, 1}, SubgroupQuad},
    {"subgroupQuadSwapDiagonal", "QuadReadAcrossDiagonal", "T(T)", {expandQuadSwap, {}, 2}, SubgroupQuad},

    kReduce("subgroupAdd", "WaveActiveSum", kAdd),
    kReduce("subgroupMul", "WaveActiveProduct", kMul),
    kReduce("subgroupMin", "WaveActiveMin", kMin),
    kReduce("subgroupMax", "WaveActiveMax", kMax),
    kReduce("subgroupAnd", "WaveActiveBitAnd", kAnd),
    kReduce("subgroupOr", "WaveActiveBitOr", kOr),
    kReduce("subgroupXor", "WaveActiveBitXor", kXor),
    kInclusive("subgroupInclusiveAdd", "", kAdd),
    kInclusive("subgroupInclusiveMul", "", kMul),
    kInclusive("subgroupInclusiveMin", "", kMin),
    kInclusive("subgroupInclusiveMax", "", kMax),
    kInclusive("subgroupInclusiveAnd", "", kAnd),
    kInclusive("subgroupInclusiveOr", "", kOr),
    kInclusive("subgroupInclusiveXor", "", kXor),
    kExclusive("subgroupExclusiveAdd", "WavePrefixSum", kAdd),
    kExclusive("subgroupExclusiveMul", "WavePrefixProduct", kMul),
    kExclusive("subgroupExclusiveMin", "", kMin),
    kExclusive("subgroupExclusiveMax", "", kMax),
    kExclusive("subgroupExclusiveAnd", "", kAnd),
    kExclusive("subgroupExclusiveOr", "", kOr),
    kExclusive("subgroupExclusiveXor", "", kXor),
    kClustered("subgroupClusteredAdd", "", kAdd),
    kClustered("subgroupClusteredMul", "", kMul),
    kClustered("subgroupClusteredMin", "", kMin),
    kClustered("subgroupClusteredMax", "", kMax),
    kClustered("subgroupClusteredAnd", "", kAnd),
    kClustered("subgroupClusteredOr", "", kOr),
    kClustered("subgroupClusteredXor", "", kXor),

    {"subgroupPartitionNV",
     "WaveMatch",
     {"highp uint4(T)", kAnyScalar, Shapes::WholeMatrix},
     expandPartition,
     SubgroupPartitionedNv},
    kPartitionedReduce("subgroupPartitionedAddNV", "", kAdd),
    kPartitionedReduce("subgroupPartitionedMulNV", "", kMul),
    kPartitionedReduce("subgroupPartitionedMinNV", "", kMin),
    kPartitionedReduce("subgroupPartitionedMaxNV", "", kMax),
    kPartitionedReduce("subgroupPartitionedAndNV", "", kAnd),
    kPartitionedReduce("subgroupPartitionedOrNV", "", kOr),
    kPartitionedReduce("subgroupPartitionedXorNV", "", kXor),
    kPartitionedInclusive("subgroupPartitionedInclusiveAddNV", "", kAdd),
    kPartitionedInclusive("subgroupPartitionedInclusiveMulNV", "", kMul),
    kPartitionedInclusive("subgroupPartitionedInclusiveMinNV", "", kMin),
    kPartitionedInclusive("subgroupPartitionedInclusiveMaxNV", "", kMax),
    kPartitionedInclusive("subgroupPartitionedInclusiveAndNV", "", kAnd),
    kPartitionedInclusive("subgroupPartitionedInclusiveOrNV", "", kOr),
    kPartitionedInclusive("subgroupPartitionedInclusiveXorNV", "", kXor),
    kPartitionedExclusive("subgroupPartitionedExclusiveAddNV", "WaveMultiPrefixSum", kAdd),
    kPartitionedExclusive("subgroupPartitionedExclusiveMulNV", "WaveMultiPrefixProduct", kMul),
    kPartitionedExclusive("subgroupPartitionedExclusiveMinNV", "", kMin),
    kPartitionedExclusive("subgroupPartitionedExclusiveMaxNV", "", kMax),
    kPartitionedExclusive("subgroupPartitionedExclusiveAndNV", "WaveMultiPrefixBitAnd", kAnd),
    kPartitionedExclusive("subgroupPartitionedExclusiveOrNV", "WaveMultiPrefixBitOr", kOr),
    kPartitionedExclusive("subgroupPartitionedExclusiveXorNV", "WaveMultiPrefixBitXor", kXor),

    requireAmdBallot(kReduce("addInvocationsAMD", "", kAdd)),
    requireAmdBallot(kReduce("addInvocationsNonUniformAMD", "", kAdd)),
    requireAmdBallot(kInclusive("addInvocationsInclusiveScanAMD", "", kAdd)),
    requireAmdBallot(kInclusive("addInvocationsInclusiveScanNonUniformAMD", "", kAdd)),
    requireAmdBallot(kExclusive("addInvocationsExclusiveScanAMD", "", kAdd)),
    requireAmdBallot(kExclusive("addInvocationsExclusiveScanNonUniformAMD", "", kAdd)),
    requireAmdBallot(kReduce("minInvocationsAMD", "", kMin)),
    requireAmdBallot(kReduce("minInvocationsNonUniformAMD", "", kMin)),
    requireAmdBallot(kInclusive("minInvocationsInclusiveScanAMD", "", kMin)),
    requireAmdBallot(kInclusive("minInvocationsInclusiveScanNonUniformAMD", "", kMin)),
    requireAmdBallot(kExclusive("minInvocationsExclusiveScanAMD", "", kMin)),
    requireAmdBallot(kExclusive("minInvocationsExclusiveScanNonUniformAMD", "", kMin)),
    requireAmdBallot(kReduce("maxInvocationsAMD", "", kMax)),
    requireAmdBallot(kReduce("maxInvocationsNonUniformAMD", "", kMax)),
    requireAmdBallot(kInclusive("maxInvocationsInclusiveScanAMD", "", kMax)),
    requireAmdBallot(kInclusive("maxInvocationsInclusiveScanNonUniformAMD", "", kMax)),
    requireAmdBallot(kExclusive("maxInvocationsExclusiveScanAMD", "", kMax)),
    requireAmdBallot(kExclusive("maxInvocationsExclusiveScanNonUniformAMD", "", kMax)),
    {"mbcntAMD", "", "uint(ulong)", expandMbcntAmd, BallotAmd},
    {"writeInvocationAMD", "", "T(T, T, uint)", expandWriteInvocationAmd, BallotAmd},
    {"swizzleInvocationsAMD", "", "T(T, const uint4)", expandSwizzleInvocationsAmd, BallotAmd},
    {"swizzleInvocationsMaskedAMD", "", "T(T, const uint3)", expandSwizzleInvocationsAmd, BallotAmd},

    {"ballotARB", "", "ulong(bool)", expandBallotArb, BallotArb},
    {"readInvocationARB", "", kLaneRead, {expandToSideEffect, OpSubgroupReadInvocationKHR}, BallotArb},
    {"readFirstInvocationARB", "", "T(T)", {expandToSideEffect, OpSubgroupFirstInvocationKHR}, BallotArb},
    {"anyInvocation", "", kVote, {expandToSideEffect, OpSubgroupAnyKHR}, GroupVote},
    {"allInvocations", "", kVote, {expandToSideEffect, OpSubgroupAllKHR}, GroupVote},
    {"allInvocationsEqual", "", kVote, {expandToSideEffect, OpSubgroupAllEqualKHR}, GroupVote},
    {"anyInvocationARB", "", kVote, {expandToSideEffect, OpSubgroupAnyKHR}, GroupVoteArb},
    {"allInvocationsARB", "", kVote, {expandToSideEffect, OpSubgroupAllKHR}, GroupVoteArb},
    {"allInvocationsEqualARB", "", kVote, {expandToSideEffect, OpSubgroupAllEqualKHR}, GroupVoteArb},
};

}  // namespace

BuiltinTable getSubgroupBuiltins() { return kSubgroupBuiltins; }

}  // namespace shadercook::builtins
