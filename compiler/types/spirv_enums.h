// SPIR-V's enumerants, including those that the oldest supported SPIRV-Headers lacks.
#pragma once

#include <spirv/unified1/GLSL.std.450.h>

#include <cstdint>
#include <spirv/unified1/spirv.hpp>

namespace shadercook {

// A spv::Op, or an extended instruction offset above the core opcodes.
using Opcode = uint16_t;

inline constexpr Opcode kFirstGlslStdOpcode = 0xF000;
constexpr Opcode makeGlslStdOpcode(GLSLstd450 instruction) {
    return static_cast<Opcode>(kFirstGlslStdOpcode + instruction);
}
inline constexpr Opcode kOpDebugPrintf = 0xF100;
// A saturating OpFConvert. Its opcode is one that SPIR-V does not use.
inline constexpr Opcode kOpSaturatedConvert = 600;
// An inline SPIR-V instruction. See tree/inline_spirv.h.
inline constexpr Opcode kOpInline = 601;
// OpCooperativeMatrixConvertUseEXT, which has the number of NVIDIA's instruction and another capability. The second has
// the decoration CooperativeMatrixTransposeEXT.
inline constexpr Opcode kOpConvertMatrixUse = 602;
inline constexpr Opcode kOpTransposeMatrixUse = 603;

// Not in namespace spv, because newer headers declare the same names there.
namespace newspv {
inline constexpr Opcode OpGroupNonUniformQuadAllKHR = 5110;
inline constexpr Opcode OpGroupNonUniformQuadAnyKHR = 5111;
inline constexpr Opcode OpRayQueryGetIntersectionTriangleVertexPositionsKHR = 5340;
inline constexpr auto BuiltInHitTriangleVertexPositionsKHR = static_cast<spv::BuiltIn>(5335);
inline constexpr auto ExecutionModeMaximallyReconvergesKHR = static_cast<spv::ExecutionMode>(6023);
inline constexpr auto ExecutionModeQuadDerivativesKHR = static_cast<spv::ExecutionMode>(5088);
inline constexpr auto ExecutionModeRequireFullQuadsKHR = static_cast<spv::ExecutionMode>(5089);
inline constexpr auto CapabilityQuadControlKHR = static_cast<spv::Capability>(5087);
inline constexpr auto CapabilityRayTracingPositionFetchKHR = static_cast<spv::Capability>(5336);
inline constexpr auto CapabilityRayQueryPositionFetchKHR = static_cast<spv::Capability>(5391);

// Cooperative types, long vectors and small floats
inline constexpr Opcode OpTypeCooperativeMatrixKHR = 4456;
inline constexpr Opcode OpTypeTensorLayoutNV = 5370;
inline constexpr Opcode OpTypeTensorViewNV = 5371;
inline constexpr Opcode OpTypeVectorIdEXT = 5288;
inline constexpr Opcode OpCooperativeMatrixLoadKHR = 4457;
inline constexpr Opcode OpCooperativeMatrixStoreKHR = 4458;
inline constexpr Opcode OpCooperativeMatrixMulAddKHR = 4459;
inline constexpr Opcode OpCooperativeMatrixLengthKHR = 4460;
inline constexpr Opcode OpCooperativeMatrixConvertNV = 5293;
inline constexpr Opcode OpCooperativeMatrixTransposeNV = 5390;
inline constexpr Opcode OpCooperativeMatrixGetCoordinateEXT = 5363;
inline constexpr Opcode OpCooperativeMatrixReduceNV = 5366;
inline constexpr Opcode OpCooperativeMatrixPerElementOpNV = 5369;
inline constexpr Opcode OpCooperativeMatrixLoadTensorNV = 5367;
inline constexpr Opcode OpCooperativeMatrixStoreTensorNV = 5368;
inline constexpr Opcode OpCreateTensorLayoutNV = 5372;
inline constexpr Opcode OpTensorLayoutSetDimensionNV = 5373;
inline constexpr Opcode OpTensorLayoutSetStrideNV = 5374;
inline constexpr Opcode OpTensorLayoutSliceNV = 5375;
inline constexpr Opcode OpTensorLayoutSetClampValueNV = 5376;
inline constexpr Opcode OpTensorLayoutSetBlockSizeNV = 5384;
inline constexpr Opcode OpCreateTensorViewNV = 5377;
inline constexpr Opcode OpTensorViewSetDimensionNV = 5378;
inline constexpr Opcode OpTensorViewSetStrideNV = 5379;
inline constexpr Opcode OpTensorViewSetClipNV = 5382;
inline constexpr Opcode OpBitCastArrayQCOM = 4497;
inline constexpr Opcode OpExtractSubArrayQCOM = 4542;
inline constexpr Opcode OpCompositeConstructCoopMatQCOM = 4540;
inline constexpr Opcode OpCompositeExtractCoopMatQCOM = 4541;
inline constexpr Opcode OpCooperativeVectorLoadNV = 5302;
inline constexpr Opcode OpCooperativeVectorStoreNV = 5303;
inline constexpr Opcode OpCooperativeVectorMatrixMulNV = 5289;
inline constexpr Opcode OpCooperativeVectorMatrixMulAddNV = 5292;
inline constexpr Opcode OpCooperativeVectorOuterProductAccumulateNV = 5290;
inline constexpr Opcode OpCooperativeVectorReduceSumAccumulateNV = 5291;
inline constexpr Opcode OpCompositeConstructReplicateEXT = 4463;
inline constexpr Opcode OpBitcastExtractEXT = 4195;
inline constexpr auto CapabilityCooperativeMatrixKHR = static_cast<spv::Capability>(6022);
inline constexpr auto CapabilityCooperativeMatrixConversionsNV = static_cast<spv::Capability>(5431);
inline constexpr auto CapabilityCooperativeMatrixConversionsEXT = static_cast<spv::Capability>(5429);
inline constexpr auto CapabilityCooperativeMatrixGetCoordinateEXT = static_cast<spv::Capability>(5438);
inline constexpr auto CapabilityCooperativeMatrixReductionsNV = static_cast<spv::Capability>(5430);
inline constexpr auto CapabilityCooperativeMatrixPerElementOperationsNV = static_cast<spv::Capability>(5432);
inline constexpr auto CapabilityCooperativeMatrixTensorAddressingNV = static_cast<spv::Capability>(5433);
inline constexpr auto CapabilityCooperativeMatrixBlockLoadsNV = static_cast<spv::Capability>(5434);
inline constexpr auto CapabilityCooperativeMatrixDecodeVectorNV = static_cast<spv::Capability>(5447);
inline constexpr auto CapabilityCooperativeMatrixLayoutsARM = static_cast<spv::Capability>(4201);
inline constexpr auto CapabilityTensorAddressingNV = static_cast<spv::Capability>(5439);
inline constexpr auto CapabilityCooperativeMatrixConversionQCOM = static_cast<spv::Capability>(4496);
inline constexpr auto CapabilityCooperativeVectorNV = static_cast<spv::Capability>(5394);
inline constexpr auto CapabilityCooperativeVectorTrainingNV = static_cast<spv::Capability>(5435);
inline constexpr auto CapabilityReplicatedCompositesEXT = static_cast<spv::Capability>(6024);
inline constexpr auto CapabilityBitcastExtractEXT = static_cast<spv::Capability>(4232);
inline constexpr auto CapabilityLongVectorEXT = static_cast<spv::Capability>(5425);
inline constexpr auto CapabilityBFloat16TypeKHR = static_cast<spv::Capability>(5116);
inline constexpr auto CapabilityBFloat16DotProductKHR = static_cast<spv::Capability>(5117);
inline constexpr auto CapabilityBFloat16CooperativeMatrixKHR = static_cast<spv::Capability>(5118);
inline constexpr auto CapabilityFloat8EXT = static_cast<spv::Capability>(4212);
inline constexpr auto CapabilityFloat8CooperativeMatrixEXT = static_cast<spv::Capability>(4213);
inline constexpr auto CapabilityFloat6EXT = static_cast<spv::Capability>(4228);
inline constexpr auto CapabilityFloat4EXT = static_cast<spv::Capability>(4229);
inline constexpr auto CapabilityFloat8UnsignedE8M0EXT = static_cast<spv::Capability>(4230);

inline constexpr Opcode OpControlBarrierArriveEXT = 6142;
inline constexpr Opcode OpControlBarrierWaitEXT = 6143;

// Hit objects and reordering
inline constexpr Opcode OpHitObjectRecordFromQueryEXT = 5304;
inline constexpr Opcode OpHitObjectRecordMissEXT = 5305;
inline constexpr Opcode OpHitObjectRecordMissMotionEXT = 5306;
inline constexpr Opcode OpHitObjectGetIntersectionTriangleVertexPositionsEXT = 5307;
inline constexpr Opcode OpHitObjectGetRayFlagsEXT = 5308;
inline constexpr Opcode OpHitObjectSetShaderBindingTableRecordIndexEXT = 5309;
inline constexpr Opcode OpHitObjectReorderExecuteShaderEXT = 5310;
inline constexpr Opcode OpHitObjectTraceReorderExecuteEXT = 5311;
inline constexpr Opcode OpHitObjectTraceMotionReorderExecuteEXT = 5312;
inline constexpr Opcode OpTypeHitObjectEXT = 5313;
inline constexpr Opcode OpReorderThreadWithHintEXT = 5314;
inline constexpr Opcode OpReorderThreadWithHitObjectEXT = 5315;
inline constexpr Opcode OpHitObjectTraceRayEXT = 5316;
inline constexpr Opcode OpHitObjectTraceRayMotionEXT = 5317;
inline constexpr Opcode OpHitObjectRecordEmptyEXT = 5318;
inline constexpr Opcode OpHitObjectExecuteShaderEXT = 5319;
inline constexpr Opcode OpHitObjectGetCurrentTimeEXT = 5320;
inline constexpr Opcode OpHitObjectGetAttributesEXT = 5321;
inline constexpr Opcode OpHitObjectGetHitKindEXT = 5322;
inline constexpr Opcode OpHitObjectGetPrimitiveIndexEXT = 5323;
inline constexpr Opcode OpHitObjectGetGeometryIndexEXT = 5324;
inline constexpr Opcode OpHitObjectGetInstanceIdEXT = 5325;
inline constexpr Opcode OpHitObjectGetInstanceCustomIndexEXT = 5326;
inline constexpr Opcode OpHitObjectGetObjectRayOriginEXT = 5327;
inline constexpr Opcode OpHitObjectGetObjectRayDirectionEXT = 5328;
inline constexpr Opcode OpHitObjectGetWorldRayDirectionEXT = 5329;
inline constexpr Opcode OpHitObjectGetWorldRayOriginEXT = 5330;
inline constexpr Opcode OpHitObjectGetObjectToWorldEXT = 5331;
inline constexpr Opcode OpHitObjectGetWorldToObjectEXT = 5332;
inline constexpr Opcode OpHitObjectGetRayTMaxEXT = 5333;
inline constexpr Opcode OpHitObjectGetRayTMinEXT = 5347;
inline constexpr Opcode OpHitObjectGetShaderBindingTableRecordIndexEXT = 5348;
inline constexpr Opcode OpHitObjectGetShaderRecordBufferHandleEXT = 5349;
inline constexpr Opcode OpHitObjectIsEmptyEXT = 5350;
inline constexpr Opcode OpHitObjectIsHitEXT = 5351;
inline constexpr Opcode OpHitObjectIsMissEXT = 5352;
inline constexpr auto StorageClassHitObjectAttributeEXT = static_cast<spv::StorageClass>(5411);
inline constexpr auto DecorationHitObjectShaderRecordBufferEXT = static_cast<spv::Decoration>(5389);
inline constexpr auto CapabilityShaderInvocationReorderEXT = static_cast<spv::Capability>(5388);

// NVIDIA's ray tracing
inline constexpr auto BuiltInClusterIDNV = static_cast<spv::BuiltIn>(5436);
inline constexpr auto BuiltInHitMicroTriangleVertexPositionsNV = static_cast<spv::BuiltIn>(5337);
inline constexpr auto BuiltInHitMicroTriangleVertexBarycentricsNV = static_cast<spv::BuiltIn>(5344);
inline constexpr auto BuiltInHitKindFrontFacingMicroTriangleNV = static_cast<spv::BuiltIn>(5405);
inline constexpr auto BuiltInHitKindBackFacingMicroTriangleNV = static_cast<spv::BuiltIn>(5406);
inline constexpr auto BuiltInHitIsSphereNV = static_cast<spv::BuiltIn>(5359);
inline constexpr auto BuiltInHitIsLSSNV = static_cast<spv::BuiltIn>(5360);
inline constexpr auto BuiltInHitSpherePositionNV = static_cast<spv::BuiltIn>(5361);
inline constexpr auto BuiltInHitSphereRadiusNV = static_cast<spv::BuiltIn>(5420);
inline constexpr auto BuiltInHitLSSPositionsNV = static_cast<spv::BuiltIn>(5396);
inline constexpr auto BuiltInHitLSSRadiiNV = static_cast<spv::BuiltIn>(5421);
inline constexpr Opcode OpRayQueryGetIntersectionClusterIdNV = 5345;
inline constexpr Opcode OpHitObjectGetClusterIdNV = 5346;
inline constexpr Opcode OpRayQueryGetIntersectionSpherePositionNV = 5427;
inline constexpr Opcode OpRayQueryGetIntersectionSphereRadiusNV = 5428;
inline constexpr Opcode OpRayQueryIsSphereHitNV = 5438;
inline constexpr Opcode OpHitObjectGetSpherePositionNV = 5432;
inline constexpr Opcode OpHitObjectGetSphereRadiusNV = 5433;
inline constexpr Opcode OpHitObjectIsSphereHitNV = 5436;
inline constexpr Opcode OpRayQueryGetIntersectionLSSPositionsNV = 5429;
inline constexpr Opcode OpRayQueryGetIntersectionLSSRadiiNV = 5430;
inline constexpr Opcode OpRayQueryGetIntersectionLSSHitValueNV = 5431;
inline constexpr Opcode OpRayQueryIsLSSHitNV = 5439;
inline constexpr Opcode OpHitObjectGetLSSPositionsNV = 5434;
inline constexpr Opcode OpHitObjectGetLSSRadiiNV = 5435;
inline constexpr Opcode OpHitObjectIsLSSHitNV = 5437;
inline constexpr Opcode OpFetchMicroTriangleVertexPositionNV = 5300;
inline constexpr Opcode OpFetchMicroTriangleVertexBarycentricNV = 5301;
inline constexpr auto CapabilityRayTracingClusterAccelerationStructureNV = static_cast<spv::Capability>(5437);
inline constexpr auto CapabilityRayTracingSpheresGeometryNV = static_cast<spv::Capability>(5418);
inline constexpr auto CapabilityRayTracingLinearSweptSpheresGeometryNV = static_cast<spv::Capability>(5419);
inline constexpr auto CapabilityDisplacementMicromapNV = static_cast<spv::Capability>(5380);
inline constexpr auto CapabilityRayTracingDisplacementMicromapNV = static_cast<spv::Capability>(5409);

// Vendors' image instructions
inline constexpr Opcode OpImageSampleWeightedQCOM = 4480;
inline constexpr Opcode OpImageBoxFilterQCOM = 4481;
inline constexpr Opcode OpImageBlockMatchSSDQCOM = 4482;
inline constexpr Opcode OpImageBlockMatchSADQCOM = 4483;
inline constexpr Opcode OpImageBlockMatchWindowSSDQCOM = 4500;
inline constexpr Opcode OpImageBlockMatchWindowSADQCOM = 4501;
inline constexpr Opcode OpImageBlockMatchGatherSSDQCOM = 4502;
inline constexpr Opcode OpImageBlockMatchGatherSADQCOM = 4503;
inline constexpr Opcode OpImageGatherQCOM = 4545;
inline constexpr auto CapabilityTextureSampleWeightedQCOM = static_cast<spv::Capability>(4484);
inline constexpr auto CapabilityTextureBoxFilterQCOM = static_cast<spv::Capability>(4485);
inline constexpr auto CapabilityTextureBlockMatchQCOM = static_cast<spv::Capability>(4486);
inline constexpr auto CapabilityTextureBlockMatch2QCOM = static_cast<spv::Capability>(4498);
inline constexpr auto CapabilityImageGatherLinearQCOM = static_cast<spv::Capability>(4543);
inline constexpr auto CapabilityImageGatherExtendedModesQCOM = static_cast<spv::Capability>(4544);
inline constexpr auto CapabilityAtomicFloat16VectorNV = static_cast<spv::Capability>(5404);
inline constexpr Opcode OpColorAttachmentReadEXT = 4160;
inline constexpr Opcode OpDepthAttachmentReadEXT = 4161;
inline constexpr Opcode OpStencilAttachmentReadEXT = 4162;
inline constexpr Opcode OpTypeTensorARM = 4163;
inline constexpr Opcode OpTensorReadARM = 4164;
inline constexpr Opcode OpTensorWriteARM = 4165;
inline constexpr Opcode OpTensorQuerySizeARM = 4166;
inline constexpr Opcode OpTypeUntypedPointerKHR = 4417;
inline constexpr Opcode OpUntypedVariableKHR = 4418;
inline constexpr Opcode OpUntypedAccessChainKHR = 4419;
inline constexpr Opcode OpTypeBufferEXT = 5115;
inline constexpr Opcode OpBufferPointerEXT = 5119;
inline constexpr Opcode OpUntypedImageTexelPointerEXT = 5126;
inline constexpr Opcode OpConstantSizeOfEXT = 5129;
inline constexpr auto BuiltInTileOffsetQCOM = static_cast<spv::BuiltIn>(4492);
inline constexpr auto BuiltInTileDimensionQCOM = static_cast<spv::BuiltIn>(4493);
inline constexpr auto BuiltInTileApronSizeQCOM = static_cast<spv::BuiltIn>(4494);
inline constexpr auto BuiltInSamplerHeapEXT = static_cast<spv::BuiltIn>(5122);
inline constexpr auto BuiltInResourceHeapEXT = static_cast<spv::BuiltIn>(5123);
inline constexpr auto ExecutionModeNonCoherentColorAttachmentReadEXT = static_cast<spv::ExecutionMode>(4169);
inline constexpr auto ExecutionModeNonCoherentDepthAttachmentReadEXT = static_cast<spv::ExecutionMode>(4170);
inline constexpr auto ExecutionModeNonCoherentStencilAttachmentReadEXT = static_cast<spv::ExecutionMode>(4171);
inline constexpr auto ExecutionModeNonCoherentTileAttachmentReadQCOM = static_cast<spv::ExecutionMode>(4489);
inline constexpr auto ExecutionModeTileShadingRateQCOM = static_cast<spv::ExecutionMode>(4490);
inline constexpr auto ExecutionModeShader64BitIndexingEXT = static_cast<spv::ExecutionMode>(5427);
inline constexpr auto ExecutionModeOpacityMicromapIdKHR = static_cast<spv::ExecutionMode>(6031);
inline constexpr auto StorageClassTileImageEXT = static_cast<spv::StorageClass>(4172);
inline constexpr auto StorageClassTileAttachmentQCOM = static_cast<spv::StorageClass>(4491);
inline constexpr auto DecorationArrayStrideIdEXT = static_cast<spv::Decoration>(5124);
inline constexpr auto CapabilityTileImageColorReadAccessEXT = static_cast<spv::Capability>(4166);
inline constexpr auto CapabilityTileImageDepthReadAccessEXT = static_cast<spv::Capability>(4167);
inline constexpr auto CapabilityTileImageStencilReadAccessEXT = static_cast<spv::Capability>(4168);
inline constexpr auto CapabilityTensorsARM = static_cast<spv::Capability>(4174);
inline constexpr auto CapabilityStorageTensorArrayDynamicIndexingARM = static_cast<spv::Capability>(4175);
inline constexpr auto CapabilityStorageTensorArrayNonUniformIndexingARM = static_cast<spv::Capability>(4176);
inline constexpr auto CapabilityUntypedPointersKHR = static_cast<spv::Capability>(4473);
inline constexpr auto CapabilityTileShadingQCOM = static_cast<spv::Capability>(4495);
inline constexpr auto CapabilityDescriptorHeapEXT = static_cast<spv::Capability>(5128);
inline constexpr auto CapabilityShader64BitIndexingEXT = static_cast<spv::Capability>(5426);
inline constexpr auto CapabilityRayTracingOpacityMicromapExecutionModeKHR = static_cast<spv::Capability>(6032);
inline constexpr uint32_t DimTileImageDataEXT = 4173;
}  // namespace newspv

}  // namespace shadercook
