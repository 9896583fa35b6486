#include "ir/opcodes.h"

#include <algorithm>
#include <array>

namespace shadercook::ir {
namespace {

using enum Trait;
using enum spv::Capability;

constexpr Effects kPure{EffectClass::Pure, MemorySet::None, MemorySet::None};
constexpr Effects kNonSpeculatable{EffectClass::NonSpeculatable, MemorySet::None, MemorySet::None};
constexpr Effects kConvergent{EffectClass::RemovableIfUnused, MemorySet::None, MemorySet::None};
constexpr Effects kReadsShared{EffectClass::RemovableIfUnused, MemorySet::Shared, MemorySet::None};
constexpr Effects kReadsAny{EffectClass::RemovableIfUnused, MemorySet::Any, MemorySet::None};
constexpr Effects kMarker{EffectClass::SideEffect, MemorySet::None, MemorySet::None};
constexpr Effects kWritesShared{EffectClass::SideEffect, MemorySet::None, MemorySet::Shared};
constexpr Effects kSideEffect{};
constexpr Effects kTerminator{EffectClass::Terminator};

constexpr Traits kSymmetricFloat{Commutative, Contractible};

#define CORE(name, ...) {spv::Op##name, #name, __VA_ARGS__}
#define NEWER(name, ...) {newspv::Op##name, #name, __VA_ARGS__}
#define GLSL(name, ...) {makeGlslStdOpcode(GLSLstd450##name), #name, __VA_ARGS__}
#define OWN(name, ...) {k##name, #name, __VA_ARGS__}

// clang-format off
constexpr OpcodeInfo kOpcodeTable[] = {
    {0xFFFF, "Unknown", kSideEffect},

    // Functions and memory
    CORE(FunctionParameter, kSideEffect), CORE(FunctionCall, kSideEffect), CORE(Store, kSideEffect, Stores),
    CORE(Nop, kConvergent), CORE(Phi, kConvergent), CORE(Load, kReadsAny, Loads), CORE(AccessChain, kPure),
    CORE(PtrAccessChain, kNonSpeculatable), CORE(ArrayLength, kNonSpeculatable),
    CORE(ImageTexelPointer, kNonSpeculatable), CORE(Return, kTerminator), CORE(ReturnValue, kTerminator),
    CORE(Unreachable, kTerminator), CORE(Kill, kTerminator), CORE(TerminateInvocation, kTerminator),

    // Composites
    CORE(SpecConstant, kPure), CORE(VectorExtractDynamic, kNonSpeculatable),
    CORE(VectorInsertDynamic, kNonSpeculatable), CORE(VectorShuffle, kPure), CORE(CompositeConstruct, kPure),
    CORE(CompositeExtract, kPure), CORE(CompositeInsert, kPure), CORE(CopyObject, kPure), CORE(Transpose, kPure),

    // Conversions
    CORE(ConvertFToU, kNonSpeculatable), CORE(ConvertFToS, kNonSpeculatable), CORE(ConvertSToF, kPure),
    CORE(ConvertUToF, kPure), CORE(UConvert, kPure), CORE(SConvert, kPure), CORE(FConvert, kPure),
    CORE(QuantizeToF16, kPure), CORE(Bitcast, kPure), CORE(ConvertPtrToU, kPure), CORE(ConvertUToPtr, kPure),

    // Arithmetic
    CORE(SNegate, kPure), CORE(ISub, kPure), CORE(ISubBorrow, kPure), CORE(IAdd, kPure, Commutative),
    CORE(IMul, kPure, Commutative), CORE(IAddCarry, kPure, Commutative), CORE(UMulExtended, kPure, Commutative),
    CORE(SMulExtended, kPure, Commutative), CORE(UDiv, kNonSpeculatable), CORE(SDiv, kNonSpeculatable),
    CORE(UMod, kNonSpeculatable), CORE(SRem, kNonSpeculatable), CORE(SMod, kNonSpeculatable),
    CORE(FAdd, kPure, kSymmetricFloat), CORE(FMul, kPure, kSymmetricFloat), CORE(Dot, kPure, kSymmetricFloat),
    CORE(FNegate, kPure, Contractible), CORE(FSub, kPure, Contractible), CORE(FDiv, kPure, Contractible),
    CORE(FRem, kPure, Contractible), CORE(FMod, kPure, Contractible), CORE(VectorTimesScalar, kPure, Contractible),
    CORE(MatrixTimesScalar, kPure, Contractible), CORE(VectorTimesMatrix, kPure, Contractible),
    CORE(MatrixTimesVector, kPure, Contractible), CORE(MatrixTimesMatrix, kPure, Contractible),
    CORE(OuterProduct, kPure, Contractible), CORE(SDot, kPure, {}, CapabilityDotProduct),
    CORE(UDot, kPure, {}, CapabilityDotProduct), CORE(SUDot, kPure, {}, CapabilityDotProduct),
    CORE(SDotAccSat, kPure, {}, CapabilityDotProduct), CORE(UDotAccSat, kPure, {}, CapabilityDotProduct),
    CORE(SUDotAccSat, kPure, {}, CapabilityDotProduct),

    // Bits
    CORE(BitwiseOr, kPure, Commutative), CORE(BitwiseXor, kPure, Commutative), CORE(BitwiseAnd, kPure, Commutative),
    CORE(ShiftRightLogical, kPure), CORE(ShiftRightArithmetic, kPure), CORE(ShiftLeftLogical, kPure), CORE(Not, kPure),
    CORE(BitFieldInsert, kPure), CORE(BitFieldSExtract, kPure), CORE(BitFieldUExtract, kPure), CORE(BitReverse, kPure),
    CORE(BitCount, kPure),

    // Logic and comparisons
    CORE(LogicalEqual, kPure, Commutative), CORE(LogicalNotEqual, kPure, Commutative),
    CORE(LogicalOr, kPure, Commutative), CORE(LogicalAnd, kPure, Commutative), CORE(IEqual, kPure, Commutative),
    CORE(INotEqual, kPure, Commutative), CORE(FOrdEqual, kPure, Commutative), CORE(FUnordEqual, kPure, Commutative),
    CORE(FOrdNotEqual, kPure, Commutative), CORE(FUnordNotEqual, kPure, Commutative), CORE(Any, kPure),
    CORE(All, kPure), CORE(IsNan, kPure), CORE(IsInf, kPure), CORE(LogicalNot, kPure), CORE(Select, kPure),
    CORE(UGreaterThan, kPure), CORE(UGreaterThanEqual, kPure), CORE(ULessThan, kPure), CORE(ULessThanEqual, kPure),
    CORE(SGreaterThan, kPure), CORE(SGreaterThanEqual, kPure), CORE(SLessThan, kPure), CORE(SLessThanEqual, kPure),
    CORE(FOrdGreaterThan, kPure), CORE(FOrdGreaterThanEqual, kPure), CORE(FOrdLessThan, kPure),
    CORE(FOrdLessThanEqual, kPure), CORE(FUnordGreaterThan, kPure), CORE(FUnordGreaterThanEqual, kPure),
    CORE(FUnordLessThan, kPure), CORE(FUnordLessThanEqual, kPure),

    // Images
    CORE(SampledImage, kNonSpeculatable, Image), CORE(Image, kNonSpeculatable, Image),
    CORE(ImageSampleImplicitLod, kConvergent, Image, CapabilityShader, 2),
    CORE(ImageSampleExplicitLod, kNonSpeculatable, Image, CapabilityShader, 2),
    CORE(ImageSampleDrefImplicitLod, kConvergent, Image, CapabilityShader, 3),
    CORE(ImageSampleDrefExplicitLod, kNonSpeculatable, Image, CapabilityShader, 3),
    CORE(ImageSampleProjImplicitLod, kConvergent, Image, CapabilityShader, 2),
    CORE(ImageSampleProjExplicitLod, kNonSpeculatable, Image, CapabilityShader, 2),
    CORE(ImageSampleProjDrefImplicitLod, kConvergent, Image, CapabilityShader, 3),
    CORE(ImageSampleProjDrefExplicitLod, kNonSpeculatable, Image, CapabilityShader, 3),
    CORE(ImageFetch, kNonSpeculatable, Image, CapabilityShader, 2),
    CORE(ImageGather, kNonSpeculatable, Image, CapabilityShader, 3),
    CORE(ImageDrefGather, kNonSpeculatable, Image, CapabilityShader, 3),
    CORE(ImageRead, kReadsShared, Image, CapabilityShader, 2),
    CORE(ImageSparseSampleImplicitLod, kConvergent, Image, CapabilitySparseResidency, 2),
    CORE(ImageSparseSampleExplicitLod, kNonSpeculatable, Image, CapabilitySparseResidency, 2),
    CORE(ImageSparseSampleDrefImplicitLod, kConvergent, Image, CapabilitySparseResidency, 3),
    CORE(ImageSparseSampleDrefExplicitLod, kNonSpeculatable, Image, CapabilitySparseResidency, 3),
    CORE(ImageSparseFetch, kNonSpeculatable, Image, CapabilitySparseResidency, 2),
    CORE(ImageSparseGather, kNonSpeculatable, Image, CapabilitySparseResidency, 3),
    CORE(ImageSparseDrefGather, kNonSpeculatable, Image, CapabilitySparseResidency, 3),
    CORE(ImageSparseRead, kReadsShared, Image, CapabilitySparseResidency, 2),
    CORE(ImageWrite, kWritesShared, Image, CapabilityShader, 3),
    CORE(ImageSparseTexelsResident, kPure, {}, CapabilitySparseResidency),
    CORE(ImageQuerySizeLod, kNonSpeculatable, Image, CapabilityImageQuery),
    CORE(ImageQuerySize, kNonSpeculatable, Image, CapabilityImageQuery),
    CORE(ImageQueryLevels, kNonSpeculatable, Image, CapabilityImageQuery),
    CORE(ImageQuerySamples, kNonSpeculatable, Image, CapabilityImageQuery),
    CORE(ImageQueryLod, kConvergent, Image, CapabilityImageQuery),

    // Fragments
    CORE(DPdx, kConvergent), CORE(DPdy, kConvergent), CORE(Fwidth, kConvergent),
    CORE(DPdxFine, kConvergent, {}, CapabilityDerivativeControl),
    CORE(DPdyFine, kConvergent, {}, CapabilityDerivativeControl),
    CORE(FwidthFine, kConvergent, {}, CapabilityDerivativeControl),
    CORE(DPdxCoarse, kConvergent, {}, CapabilityDerivativeControl),
    CORE(DPdyCoarse, kConvergent, {}, CapabilityDerivativeControl),
    CORE(FwidthCoarse, kConvergent, {}, CapabilityDerivativeControl),
    CORE(DemoteToHelperInvocation, kSideEffect, {}, CapabilityDemoteToHelperInvocation),
    CORE(IsHelperInvocationEXT, kConvergent, {}, CapabilityDemoteToHelperInvocation),
    CORE(BeginInvocationInterlockEXT, kSideEffect), CORE(EndInvocationInterlockEXT, kSideEffect),

    // Primitives
    CORE(EmitVertex, kSideEffect), CORE(EndPrimitive, kSideEffect), CORE(SetMeshOutputsEXT, kSideEffect),
    CORE(EmitStreamVertex, kSideEffect, {}, CapabilityGeometryStreams),
    CORE(EndStreamPrimitive, kSideEffect, {}, CapabilityGeometryStreams), CORE(EmitMeshTasksEXT, kTerminator),

    // Barriers and atomics
    CORE(ControlBarrier, kSideEffect), CORE(MemoryBarrier, kSideEffect), CORE(AtomicLoad, kSideEffect, Atomic),
    CORE(AtomicStore, kSideEffect, Atomic), CORE(AtomicExchange, kSideEffect, Atomic),
    CORE(AtomicCompareExchange, kSideEffect, Atomic), CORE(AtomicIIncrement, kSideEffect, Atomic),
    CORE(AtomicIDecrement, kSideEffect, Atomic), CORE(AtomicIAdd, kSideEffect, Atomic),
    CORE(AtomicISub, kSideEffect, Atomic), CORE(AtomicSMin, kSideEffect, Atomic), CORE(AtomicUMin, kSideEffect, Atomic),
    CORE(AtomicSMax, kSideEffect, Atomic), CORE(AtomicUMax, kSideEffect, Atomic), CORE(AtomicAnd, kSideEffect, Atomic),
    CORE(AtomicOr, kSideEffect, Atomic), CORE(AtomicXor, kSideEffect, Atomic), CORE(AtomicFAddEXT, kSideEffect, Atomic),
    CORE(AtomicFMinEXT, kSideEffect, Atomic), CORE(AtomicFMaxEXT, kSideEffect, Atomic),

    NEWER(ControlBarrierArriveEXT, kSideEffect, {}, CapabilitySplitBarrierINTEL),
    NEWER(ControlBarrierWaitEXT, kSideEffect, {}, CapabilitySplitBarrierINTEL),

    // Subgroups
    CORE(GroupNonUniformElect, kConvergent, {}, CapabilityGroupNonUniform),
    CORE(GroupNonUniformAll, kConvergent, {}, CapabilityGroupNonUniformVote),
    CORE(GroupNonUniformAny, kConvergent, {}, CapabilityGroupNonUniformVote),
    CORE(GroupNonUniformAllEqual, kConvergent, {}, CapabilityGroupNonUniformVote),
    CORE(GroupNonUniformBroadcast, kConvergent, SubgroupUniform, CapabilityGroupNonUniformBallot),
    CORE(GroupNonUniformBroadcastFirst, kConvergent, SubgroupUniform, CapabilityGroupNonUniformBallot),
    CORE(GroupNonUniformBallot, kConvergent, {}, CapabilityGroupNonUniformBallot),
    CORE(GroupNonUniformInverseBallot, kConvergent, {}, CapabilityGroupNonUniformBallot),
    CORE(GroupNonUniformBallotBitExtract, kConvergent, {}, CapabilityGroupNonUniformBallot),
    CORE(GroupNonUniformBallotBitCount, kConvergent, {}, CapabilityGroupNonUniformBallot),
    CORE(GroupNonUniformBallotFindLSB, kConvergent, {}, CapabilityGroupNonUniformBallot),
    CORE(GroupNonUniformBallotFindMSB, kConvergent, {}, CapabilityGroupNonUniformBallot),
    CORE(GroupNonUniformShuffle, kConvergent, {}, CapabilityGroupNonUniformShuffle),
    CORE(GroupNonUniformShuffleXor, kConvergent, {}, CapabilityGroupNonUniformShuffle),
    CORE(GroupNonUniformShuffleUp, kConvergent, {}, CapabilityGroupNonUniformShuffleRelative),
    CORE(GroupNonUniformShuffleDown, kConvergent, {}, CapabilityGroupNonUniformShuffleRelative),
    CORE(GroupNonUniformIAdd, kConvergent, {}, CapabilityGroupNonUniformArithmetic),
    CORE(GroupNonUniformFAdd, kConvergent, {}, CapabilityGroupNonUniformArithmetic),
    CORE(GroupNonUniformIMul, kConvergent, {}, CapabilityGroupNonUniformArithmetic),
    CORE(GroupNonUniformFMul, kConvergent, {}, CapabilityGroupNonUniformArithmetic),
    CORE(GroupNonUniformSMin, kConvergent, {}, CapabilityGroupNonUniformArithmetic),
    CORE(GroupNonUniformUMin, kConvergent, {}, CapabilityGroupNonUniformArithmetic),
    CORE(GroupNonUniformFMin, kConvergent, {}, CapabilityGroupNonUniformArithmetic),
    CORE(GroupNonUniformSMax, kConvergent, {}, CapabilityGroupNonUniformArithmetic),
    CORE(GroupNonUniformUMax, kConvergent, {}, CapabilityGroupNonUniformArithmetic),
    CORE(GroupNonUniformFMax, kConvergent, {}, CapabilityGroupNonUniformArithmetic),
    CORE(GroupNonUniformBitwiseAnd, kConvergent, {}, CapabilityGroupNonUniformArithmetic),
    CORE(GroupNonUniformBitwiseOr, kConvergent, {}, CapabilityGroupNonUniformArithmetic),
    CORE(GroupNonUniformBitwiseXor, kConvergent, {}, CapabilityGroupNonUniformArithmetic),
    CORE(GroupNonUniformLogicalAnd, kConvergent, {}, CapabilityGroupNonUniformArithmetic),
    CORE(GroupNonUniformLogicalOr, kConvergent, {}, CapabilityGroupNonUniformArithmetic),
    CORE(GroupNonUniformLogicalXor, kConvergent, {}, CapabilityGroupNonUniformArithmetic),
    CORE(GroupNonUniformQuadBroadcast, kConvergent, {}, CapabilityGroupNonUniformQuad),
    CORE(GroupNonUniformQuadSwap, kConvergent, {}, CapabilityGroupNonUniformQuad),
    CORE(GroupNonUniformRotateKHR, kConvergent, {}, CapabilityGroupNonUniformRotateKHR),
    CORE(GroupNonUniformPartitionNV, kConvergent, {}, CapabilityGroupNonUniformPartitionedNV),
    NEWER(GroupNonUniformQuadAllKHR, kConvergent, {}, newspv::CapabilityQuadControlKHR),
    NEWER(GroupNonUniformQuadAnyKHR, kConvergent, {}, newspv::CapabilityQuadControlKHR),
    CORE(SubgroupBallotKHR, kConvergent, {}, CapabilitySubgroupBallotKHR),
    CORE(SubgroupFirstInvocationKHR, kConvergent, SubgroupUniform, CapabilitySubgroupBallotKHR),
    CORE(SubgroupReadInvocationKHR, kConvergent, SubgroupUniform, CapabilitySubgroupBallotKHR),
    CORE(SubgroupAllKHR, kSideEffect, {}, CapabilitySubgroupVoteKHR),
    CORE(SubgroupAnyKHR, kSideEffect, {}, CapabilitySubgroupVoteKHR),
    CORE(SubgroupAllEqualKHR, kSideEffect, {}, CapabilitySubgroupVoteKHR),

    // Rays
    CORE(TraceRayKHR, kSideEffect), CORE(ExecuteCallableKHR, kSideEffect), CORE(ReportIntersectionKHR, kSideEffect),
    CORE(IgnoreIntersectionKHR, kTerminator), CORE(TerminateRayKHR, kTerminator),
    CORE(ConvertUToAccelerationStructureKHR, kNonSpeculatable), CORE(RayQueryInitializeKHR, kSideEffect),
    CORE(RayQueryTerminateKHR, kSideEffect), CORE(RayQueryGenerateIntersectionKHR, kSideEffect),
    CORE(RayQueryConfirmIntersectionKHR, kSideEffect), CORE(RayQueryProceedKHR, kSideEffect),
    CORE(RayQueryGetRayTMinKHR, kReadsAny), CORE(RayQueryGetRayFlagsKHR, kReadsAny),
    CORE(RayQueryGetWorldRayDirectionKHR, kReadsAny), CORE(RayQueryGetWorldRayOriginKHR, kReadsAny),
    CORE(RayQueryGetIntersectionTypeKHR, kReadsAny), CORE(RayQueryGetIntersectionTKHR, kReadsAny),
    CORE(RayQueryGetIntersectionInstanceCustomIndexKHR, kReadsAny),
    CORE(RayQueryGetIntersectionInstanceIdKHR, kReadsAny),
    CORE(RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR, kReadsAny),
    CORE(RayQueryGetIntersectionGeometryIndexKHR, kReadsAny), CORE(RayQueryGetIntersectionPrimitiveIndexKHR, kReadsAny),
    CORE(RayQueryGetIntersectionBarycentricsKHR, kReadsAny), CORE(RayQueryGetIntersectionFrontFaceKHR, kReadsAny),
    CORE(RayQueryGetIntersectionCandidateAABBOpaqueKHR, kReadsAny),
    CORE(RayQueryGetIntersectionObjectRayDirectionKHR, kReadsAny),
    CORE(RayQueryGetIntersectionObjectRayOriginKHR, kReadsAny),
    CORE(RayQueryGetIntersectionObjectToWorldKHR, kReadsAny), CORE(RayQueryGetIntersectionWorldToObjectKHR, kReadsAny),
    NEWER(RayQueryGetIntersectionTriangleVertexPositionsKHR, kReadsAny, {}, newspv::CapabilityRayQueryPositionFetchKHR),

    // Cooperative types, long vectors and small floats
    NEWER(CooperativeMatrixLoadKHR, kReadsAny, Loads, newspv::CapabilityCooperativeMatrixKHR),
    NEWER(CooperativeMatrixStoreKHR, kSideEffect, Stores, newspv::CapabilityCooperativeMatrixKHR),
    NEWER(CooperativeMatrixMulAddKHR, kConvergent, {}, newspv::CapabilityCooperativeMatrixKHR),
    NEWER(CooperativeMatrixLengthKHR, kPure, Special, newspv::CapabilityCooperativeMatrixKHR),
    CORE(CooperativeMatrixLoadNV, kReadsAny, Loads, CapabilityCooperativeMatrixNV),
    CORE(CooperativeMatrixStoreNV, kSideEffect, Stores, CapabilityCooperativeMatrixNV),
    CORE(CooperativeMatrixMulAddNV, kConvergent, {}, CapabilityCooperativeMatrixNV),
    CORE(CooperativeMatrixLengthNV, kPure, Special, CapabilityCooperativeMatrixNV),
    NEWER(CooperativeMatrixConvertNV, kConvergent, {}, newspv::CapabilityCooperativeMatrixConversionsNV),
    NEWER(CooperativeMatrixTransposeNV, kConvergent, {}, newspv::CapabilityCooperativeMatrixConversionsNV),
    {kOpConvertMatrixUse, "ConvertMatrixUse", kConvergent, {}, newspv::CapabilityCooperativeMatrixConversionsEXT},
    {kOpTransposeMatrixUse, "TransposeMatrixUse", kConvergent, Special, newspv::CapabilityCooperativeMatrixConversionsEXT},
    NEWER(CooperativeMatrixGetCoordinateEXT, kConvergent, {}, newspv::CapabilityCooperativeMatrixGetCoordinateEXT),
    NEWER(CooperativeMatrixReduceNV, kSideEffect, {}, newspv::CapabilityCooperativeMatrixReductionsNV),
    NEWER(CooperativeMatrixPerElementOpNV, kSideEffect, {}, newspv::CapabilityCooperativeMatrixPerElementOperationsNV),
    NEWER(CooperativeMatrixLoadTensorNV, kSideEffect, {Loads, Tensor}, newspv::CapabilityCooperativeMatrixTensorAddressingNV),
    NEWER(CooperativeMatrixStoreTensorNV, kSideEffect, {Stores, Tensor}, newspv::CapabilityCooperativeMatrixTensorAddressingNV),
    NEWER(CreateTensorLayoutNV, kPure, {}, newspv::CapabilityTensorAddressingNV),
    NEWER(TensorLayoutSetDimensionNV, kPure, {}, newspv::CapabilityTensorAddressingNV),
    NEWER(TensorLayoutSetStrideNV, kPure, {}, newspv::CapabilityTensorAddressingNV),
    NEWER(TensorLayoutSliceNV, kPure, {}, newspv::CapabilityTensorAddressingNV),
    NEWER(TensorLayoutSetClampValueNV, kPure, {}, newspv::CapabilityTensorAddressingNV),
    NEWER(TensorLayoutSetBlockSizeNV, kPure, {}, newspv::CapabilityTensorAddressingNV),
    NEWER(CreateTensorViewNV, kPure, {}, newspv::CapabilityTensorAddressingNV),
    NEWER(TensorViewSetDimensionNV, kPure, {}, newspv::CapabilityTensorAddressingNV),
    NEWER(TensorViewSetStrideNV, kPure, {}, newspv::CapabilityTensorAddressingNV),
    NEWER(TensorViewSetClipNV, kPure, {}, newspv::CapabilityTensorAddressingNV),
    NEWER(BitCastArrayQCOM, kConvergent, {}, newspv::CapabilityCooperativeMatrixConversionQCOM),
    NEWER(ExtractSubArrayQCOM, kConvergent, {}, newspv::CapabilityCooperativeMatrixConversionQCOM),
    NEWER(CompositeConstructCoopMatQCOM, kConvergent, {}, newspv::CapabilityCooperativeMatrixConversionQCOM),
    NEWER(CompositeExtractCoopMatQCOM, kConvergent, {}, newspv::CapabilityCooperativeMatrixConversionQCOM),
    NEWER(CooperativeVectorLoadNV, kReadsAny, Loads, newspv::CapabilityCooperativeVectorNV),
    NEWER(CooperativeVectorStoreNV, kSideEffect, Stores, newspv::CapabilityCooperativeVectorNV),
    NEWER(CooperativeVectorMatrixMulNV, kReadsAny, {}, newspv::CapabilityCooperativeVectorNV),
    NEWER(CooperativeVectorMatrixMulAddNV, kReadsAny, {}, newspv::CapabilityCooperativeVectorNV),
    NEWER(CooperativeVectorOuterProductAccumulateNV, kSideEffect, {}, newspv::CapabilityCooperativeVectorTrainingNV),
    NEWER(CooperativeVectorReduceSumAccumulateNV, kSideEffect, {}, newspv::CapabilityCooperativeVectorTrainingNV),
    NEWER(CompositeConstructReplicateEXT, kPure, {}, newspv::CapabilityReplicatedCompositesEXT),
    NEWER(BitcastExtractEXT, kPure, {}, newspv::CapabilityBitcastExtractEXT),

    // Hit objects and reordering
    NEWER(HitObjectRecordFromQueryEXT, kSideEffect, {}, newspv::CapabilityShaderInvocationReorderEXT),
    NEWER(HitObjectRecordMissEXT, kSideEffect, {}, newspv::CapabilityShaderInvocationReorderEXT),
    NEWER(HitObjectRecordMissMotionEXT, kSideEffect, {}, CapabilityRayTracingMotionBlurNV),
    NEWER(HitObjectGetIntersectionTriangleVertexPositionsEXT, kReadsAny, {}, newspv::CapabilityShaderInvocationReorderEXT),
    NEWER(HitObjectGetRayFlagsEXT, kReadsAny, {}, newspv::CapabilityShaderInvocationReorderEXT),
    NEWER(HitObjectSetShaderBindingTableRecordIndexEXT, kSideEffect, {}, newspv::CapabilityShaderInvocationReorderEXT),
    NEWER(HitObjectReorderExecuteShaderEXT, kSideEffect, {}, newspv::CapabilityShaderInvocationReorderEXT),
    NEWER(HitObjectTraceReorderExecuteEXT, kSideEffect, {}, newspv::CapabilityShaderInvocationReorderEXT),
    NEWER(HitObjectTraceMotionReorderExecuteEXT, kSideEffect, {}, CapabilityRayTracingMotionBlurNV),
    NEWER(ReorderThreadWithHintEXT, kSideEffect, {}, newspv::CapabilityShaderInvocationReorderEXT),
    NEWER(ReorderThreadWithHitObjectEXT, kSideEffect, {}, newspv::CapabilityShaderInvocationReorderEXT),
    NEWER(HitObjectTraceRayEXT, kSideEffect, {}, newspv::CapabilityShaderInvocationReorderEXT),
    NEWER(HitObjectTraceRayMotionEXT, kSideEffect, {}, CapabilityRayTracingMotionBlurNV),
    NEWER(HitObjectRecordEmptyEXT, kSideEffect, {}, newspv::CapabilityShaderInvocationReorderEXT),
    NEWER(HitObjectExecuteShaderEXT, kSideEffect, {}, newspv::CapabilityShaderInvocationReorderEXT),
    NEWER(HitObjectGetCurrentTimeEXT, kReadsAny, {}, CapabilityRayTracingMotionBlurNV),
    NEWER(HitObjectGetAttributesEXT, kSideEffect, {}, newspv::CapabilityShaderInvocationReorderEXT),
    NEWER(HitObjectGetHitKindEXT, kReadsAny, {}, newspv::CapabilityShaderInvocationReorderEXT),
    NEWER(HitObjectGetPrimitiveIndexEXT, kReadsAny, {}, newspv::CapabilityShaderInvocationReorderEXT),
    NEWER(HitObjectGetGeometryIndexEXT, kReadsAny, {}, newspv::CapabilityShaderInvocationReorderEXT),
    NEWER(HitObjectGetInstanceIdEXT, kReadsAny, {}, newspv::CapabilityShaderInvocationReorderEXT),
    NEWER(HitObjectGetInstanceCustomIndexEXT, kReadsAny, {}, newspv::CapabilityShaderInvocationReorderEXT),
    NEWER(HitObjectGetObjectRayOriginEXT, kReadsAny, {}, newspv::CapabilityShaderInvocationReorderEXT),
    NEWER(HitObjectGetObjectRayDirectionEXT, kReadsAny, {}, newspv::CapabilityShaderInvocationReorderEXT),
    NEWER(HitObjectGetWorldRayDirectionEXT, kReadsAny, {}, newspv::CapabilityShaderInvocationReorderEXT),
    NEWER(HitObjectGetWorldRayOriginEXT, kReadsAny, {}, newspv::CapabilityShaderInvocationReorderEXT),
    NEWER(HitObjectGetObjectToWorldEXT, kReadsAny, {}, newspv::CapabilityShaderInvocationReorderEXT),
    NEWER(HitObjectGetWorldToObjectEXT, kReadsAny, {}, newspv::CapabilityShaderInvocationReorderEXT),
    NEWER(HitObjectGetRayTMaxEXT, kReadsAny, {}, newspv::CapabilityShaderInvocationReorderEXT),
    NEWER(HitObjectGetRayTMinEXT, kReadsAny, {}, newspv::CapabilityShaderInvocationReorderEXT),
    NEWER(HitObjectGetShaderBindingTableRecordIndexEXT, kReadsAny, {}, newspv::CapabilityShaderInvocationReorderEXT),
    NEWER(HitObjectGetShaderRecordBufferHandleEXT, kReadsAny, {}, newspv::CapabilityShaderInvocationReorderEXT),
    NEWER(HitObjectIsEmptyEXT, kReadsAny, {}, newspv::CapabilityShaderInvocationReorderEXT),
    NEWER(HitObjectIsHitEXT, kReadsAny, {}, newspv::CapabilityShaderInvocationReorderEXT),
    NEWER(HitObjectIsMissEXT, kReadsAny, {}, newspv::CapabilityShaderInvocationReorderEXT),

    // NVIDIA's ray tracing
    CORE(HitObjectIsEmptyNV, kReadsAny, {}, CapabilityShaderInvocationReorderNV),
    CORE(HitObjectIsMissNV, kReadsAny, {}, CapabilityShaderInvocationReorderNV),
    CORE(HitObjectIsHitNV, kReadsAny, {}, CapabilityShaderInvocationReorderNV),
    CORE(HitObjectGetRayTMinNV, kReadsAny, {}, CapabilityShaderInvocationReorderNV),
    CORE(HitObjectGetRayTMaxNV, kReadsAny, {}, CapabilityShaderInvocationReorderNV),
    CORE(HitObjectGetCurrentTimeNV, kReadsAny, {}, CapabilityShaderInvocationReorderNV),
    CORE(HitObjectGetObjectRayOriginNV, kReadsAny, {}, CapabilityShaderInvocationReorderNV),
    CORE(HitObjectGetObjectRayDirectionNV, kReadsAny, {}, CapabilityShaderInvocationReorderNV),
    CORE(HitObjectGetWorldRayOriginNV, kReadsAny, {}, CapabilityShaderInvocationReorderNV),
    CORE(HitObjectGetWorldRayDirectionNV, kReadsAny, {}, CapabilityShaderInvocationReorderNV),
    CORE(HitObjectGetObjectToWorldNV, kReadsAny, {}, CapabilityShaderInvocationReorderNV),
    CORE(HitObjectGetWorldToObjectNV, kReadsAny, {}, CapabilityShaderInvocationReorderNV),
    CORE(HitObjectGetInstanceCustomIndexNV, kReadsAny, {}, CapabilityShaderInvocationReorderNV),
    CORE(HitObjectGetInstanceIdNV, kReadsAny, {}, CapabilityShaderInvocationReorderNV),
    CORE(HitObjectGetGeometryIndexNV, kReadsAny, {}, CapabilityShaderInvocationReorderNV),
    CORE(HitObjectGetPrimitiveIndexNV, kReadsAny, {}, CapabilityShaderInvocationReorderNV),
    CORE(HitObjectGetHitKindNV, kReadsAny, {}, CapabilityShaderInvocationReorderNV),
    CORE(HitObjectGetShaderBindingTableRecordIndexNV, kReadsAny, {}, CapabilityShaderInvocationReorderNV),
    CORE(HitObjectGetShaderRecordBufferHandleNV, kReadsAny, {}, CapabilityShaderInvocationReorderNV),
    CORE(HitObjectTraceRayNV, kSideEffect, {}, CapabilityShaderInvocationReorderNV),
    CORE(HitObjectRecordHitNV, kSideEffect, {}, CapabilityShaderInvocationReorderNV),
    CORE(HitObjectRecordHitWithIndexNV, kSideEffect, {}, CapabilityShaderInvocationReorderNV),
    CORE(HitObjectRecordMissNV, kSideEffect, {}, CapabilityShaderInvocationReorderNV),
    CORE(HitObjectRecordEmptyNV, kSideEffect, {}, CapabilityShaderInvocationReorderNV),
    CORE(HitObjectExecuteShaderNV, kSideEffect, {}, CapabilityShaderInvocationReorderNV),
    CORE(HitObjectGetAttributesNV, kSideEffect, {}, CapabilityShaderInvocationReorderNV),
    CORE(ReorderThreadWithHitObjectNV, kSideEffect, {}, CapabilityShaderInvocationReorderNV),
    CORE(ReorderThreadWithHintNV, kSideEffect, {}, CapabilityShaderInvocationReorderNV),
    CORE(HitObjectTraceRayMotionNV, kSideEffect, {}, CapabilityRayTracingMotionBlurNV),
    CORE(HitObjectRecordHitMotionNV, kSideEffect, {}, CapabilityRayTracingMotionBlurNV),
    CORE(HitObjectRecordHitWithIndexMotionNV, kSideEffect, {}, CapabilityRayTracingMotionBlurNV),
    CORE(HitObjectRecordMissMotionNV, kSideEffect, {}, CapabilityRayTracingMotionBlurNV),
    CORE(TraceRayMotionNV, kSideEffect, {}, CapabilityRayTracingMotionBlurNV),
    NEWER(RayQueryGetIntersectionClusterIdNV, kReadsAny, {}, newspv::CapabilityRayTracingClusterAccelerationStructureNV),
    NEWER(HitObjectGetClusterIdNV, kReadsAny, {}, newspv::CapabilityRayTracingClusterAccelerationStructureNV),
    NEWER(RayQueryGetIntersectionSpherePositionNV, kReadsAny, {}, newspv::CapabilityRayTracingSpheresGeometryNV),
    NEWER(RayQueryGetIntersectionSphereRadiusNV, kReadsAny, {}, newspv::CapabilityRayTracingSpheresGeometryNV),
    NEWER(RayQueryIsSphereHitNV, kReadsAny, {}, newspv::CapabilityRayTracingSpheresGeometryNV),
    NEWER(HitObjectGetSpherePositionNV, kReadsAny, {}, newspv::CapabilityRayTracingSpheresGeometryNV),
    NEWER(HitObjectGetSphereRadiusNV, kReadsAny, {}, newspv::CapabilityRayTracingSpheresGeometryNV),
    NEWER(HitObjectIsSphereHitNV, kReadsAny, {}, newspv::CapabilityRayTracingSpheresGeometryNV),
    NEWER(RayQueryGetIntersectionLSSPositionsNV, kReadsAny, {}, newspv::CapabilityRayTracingLinearSweptSpheresGeometryNV),
    NEWER(RayQueryGetIntersectionLSSRadiiNV, kReadsAny, {}, newspv::CapabilityRayTracingLinearSweptSpheresGeometryNV),
    NEWER(RayQueryGetIntersectionLSSHitValueNV, kReadsAny, {}, newspv::CapabilityRayTracingLinearSweptSpheresGeometryNV),
    NEWER(RayQueryIsLSSHitNV, kReadsAny, {}, newspv::CapabilityRayTracingLinearSweptSpheresGeometryNV),
    NEWER(HitObjectGetLSSPositionsNV, kReadsAny, {}, newspv::CapabilityRayTracingLinearSweptSpheresGeometryNV),
    NEWER(HitObjectGetLSSRadiiNV, kReadsAny, {}, newspv::CapabilityRayTracingLinearSweptSpheresGeometryNV),
    NEWER(HitObjectIsLSSHitNV, kReadsAny, {}, newspv::CapabilityRayTracingLinearSweptSpheresGeometryNV),
    NEWER(FetchMicroTriangleVertexPositionNV, kNonSpeculatable, {}, newspv::CapabilityDisplacementMicromapNV),
    NEWER(FetchMicroTriangleVertexBarycentricNV, kNonSpeculatable, {}, newspv::CapabilityDisplacementMicromapNV),

    // Vendors' image instructions
    NEWER(ImageSampleWeightedQCOM, kConvergent, {Image, Special}, newspv::CapabilityTextureSampleWeightedQCOM),
    NEWER(ImageBoxFilterQCOM, kConvergent, Image, newspv::CapabilityTextureBoxFilterQCOM),
    NEWER(ImageBlockMatchSSDQCOM, kNonSpeculatable, {Image, Special}, newspv::CapabilityTextureBlockMatchQCOM),
    NEWER(ImageBlockMatchSADQCOM, kNonSpeculatable, {Image, Special}, newspv::CapabilityTextureBlockMatchQCOM),
    NEWER(ImageBlockMatchWindowSSDQCOM, kNonSpeculatable, {Image, Special}, newspv::CapabilityTextureBlockMatch2QCOM),
    NEWER(ImageBlockMatchWindowSADQCOM, kNonSpeculatable, {Image, Special}, newspv::CapabilityTextureBlockMatch2QCOM),
    NEWER(ImageBlockMatchGatherSSDQCOM, kNonSpeculatable, {Image, Special}, newspv::CapabilityTextureBlockMatch2QCOM),
    NEWER(ImageBlockMatchGatherSADQCOM, kNonSpeculatable, {Image, Special}, newspv::CapabilityTextureBlockMatch2QCOM),
    NEWER(ImageGatherQCOM, kNonSpeculatable, Image, CapabilityShader, 4),
    CORE(FragmentMaskFetchAMD, kNonSpeculatable, Image, CapabilityFragmentMaskAMD),
    CORE(FragmentFetchAMD, kNonSpeculatable, Image, CapabilityFragmentMaskAMD),

    // Others
    CORE(ReadClockKHR, kSideEffect, {}, CapabilityShaderClockKHR),
    CORE(AssumeTrueKHR, kSideEffect, {}, CapabilityExpectAssumeKHR),
    CORE(ExpectKHR, kPure, {}, CapabilityExpectAssumeKHR), {kOpDebugPrintf, "DebugPrintf", kSideEffect},
    {kOpInline, "Inline", kSideEffect}, CORE(ImageSampleFootprintNV, kConvergent, Image, CapabilityImageFootprintNV, 4),
    CORE(WritePackedPrimitiveIndices4x8NV, kSideEffect),
    NEWER(ColorAttachmentReadEXT, kReadsAny, {}, newspv::CapabilityTileImageColorReadAccessEXT),
    NEWER(DepthAttachmentReadEXT, kReadsAny, {}, newspv::CapabilityTileImageDepthReadAccessEXT),
    NEWER(StencilAttachmentReadEXT, kReadsAny, {}, newspv::CapabilityTileImageStencilReadAccessEXT),
    NEWER(TensorReadARM, kReadsAny), NEWER(TensorWriteARM, kSideEffect), NEWER(TensorQuerySizeARM, kNonSpeculatable),
    {kOpSaturatedConvert, "SaturatedConvert", kPure, Special}, OWN(Function, kConvergent),

    // GLSL.std.450
    GLSL(Round, kPure), GLSL(RoundEven, kPure), GLSL(Trunc, kPure), GLSL(FAbs, kPure), GLSL(SAbs, kPure),
    GLSL(FSign, kPure), GLSL(SSign, kPure), GLSL(Floor, kPure), GLSL(Ceil, kPure), GLSL(Fract, kPure),
    GLSL(Radians, kPure), GLSL(Degrees, kPure), GLSL(Sin, kPure), GLSL(Cos, kPure), GLSL(Tan, kPure), GLSL(Asin, kPure),
    GLSL(Acos, kPure), GLSL(Atan, kPure), GLSL(Sinh, kPure), GLSL(Cosh, kPure), GLSL(Tanh, kPure), GLSL(Asinh, kPure),
    GLSL(Acosh, kPure), GLSL(Atanh, kPure), GLSL(Atan2, kPure), GLSL(Pow, kPure), GLSL(Exp, kPure), GLSL(Log, kPure),
    GLSL(Exp2, kPure), GLSL(Log2, kPure), GLSL(Sqrt, kPure), GLSL(InverseSqrt, kPure), GLSL(Determinant, kPure),
    GLSL(MatrixInverse, kPure), GLSL(Modf, kSideEffect), GLSL(ModfStruct, kPure), GLSL(FMin, kPure), GLSL(UMin, kPure),
    GLSL(SMin, kPure), GLSL(FMax, kPure), GLSL(UMax, kPure), GLSL(SMax, kPure), GLSL(FClamp, kPure),
    GLSL(UClamp, kPure), GLSL(SClamp, kPure), GLSL(FMix, kPure), GLSL(Step, kPure), GLSL(SmoothStep, kPure),
    GLSL(Fma, kPure), GLSL(Frexp, kSideEffect), GLSL(FrexpStruct, kPure), GLSL(Ldexp, kPure), GLSL(PackSnorm4x8, kPure),
    GLSL(PackUnorm4x8, kPure), GLSL(PackSnorm2x16, kPure), GLSL(PackUnorm2x16, kPure), GLSL(PackHalf2x16, kPure),
    GLSL(PackDouble2x32, kPure), GLSL(UnpackSnorm2x16, kPure), GLSL(UnpackUnorm2x16, kPure),
    GLSL(UnpackHalf2x16, kPure), GLSL(UnpackSnorm4x8, kPure), GLSL(UnpackUnorm4x8, kPure),
    GLSL(UnpackDouble2x32, kPure), GLSL(Length, kPure), GLSL(Distance, kPure), GLSL(Cross, kPure),
    GLSL(Normalize, kPure), GLSL(FaceForward, kPure), GLSL(Reflect, kPure), GLSL(Refract, kPure), GLSL(FindILsb, kPure),
    GLSL(FindSMsb, kPure), GLSL(FindUMsb, kPure),
    GLSL(InterpolateAtCentroid, kConvergent, {}, CapabilityInterpolationFunction),
    GLSL(InterpolateAtSample, kConvergent, {}, CapabilityInterpolationFunction),
    GLSL(InterpolateAtOffset, kConvergent, {}, CapabilityInterpolationFunction), GLSL(NMin, kPure), GLSL(NMax, kPure),
    GLSL(NClamp, kPure),

    // IR-only opcodes
    OWN(If, kSideEffect), OWN(Loop, kSideEffect), OWN(Switch, kSideEffect), OWN(Else, kSideEffect),
    OWN(Continuing, kSideEffect), OWN(Case, kSideEffect), OWN(End, kSideEffect), OWN(Declare, kMarker),
    OWN(DebugValue, kMarker), OWN(Break, kTerminator), OWN(Continue, kTerminator), OWN(Fallthrough, kTerminator),
    OWN(Repeat, kTerminator), OWN(Relayout, kPure), OWN(NonUniform, kPure), OWN(Aligned, kPure), OWN(Qualified, kPure),
    OWN(String, kPure),
};
// clang-format on

// Opcodes form a few dense ranges, which do not collide modulo 2^13.
constexpr uint32_t kHashSlotCount = 1 << 13;
constexpr uint32_t getHashSlot(Opcode op) {
    return op < kFirstGlslStdOpcode ? op % kHashSlotCount : op - kFirstGlslStdOpcode + 1024U;
}

constexpr auto kRowBySlot = [] {
    std::array<uint16_t, kHashSlotCount> rows{};
    for (size_t row = 1; row < std::size(kOpcodeTable); ++row)
        rows[getHashSlot(kOpcodeTable[row].op)] = static_cast<uint16_t>(row);
    return rows;
}();
static_assert(std::count(kRowBySlot.begin(), kRowBySlot.end(), 0) == kHashSlotCount + 1 - std::size(kOpcodeTable),
              "two rows share a slot");

}  // namespace

const OpcodeInfo& getOpcodeInfo(Opcode op) { return kOpcodeTable[kRowBySlot[getHashSlot(op)]]; }

}  // namespace shadercook::ir
