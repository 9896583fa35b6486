// Tables of the capability that each built-in, mode and storage class requires, and each capability's extension. Only
// requirements.cpp includes this.
#pragma once

#include "spirv/requirements.h"

namespace shadercook::spirv {

using enum spv::Capability;

struct ExtensionRow {
    spv::Capability capability;
    std::string_view name;  // Empty for a core-only capability
    uint8_t coreSince = Requirements::kNeverCore;
    uint8_t needsVersion = 0;
    std::string_view alternative{};
};

inline constexpr uint8_t kNever = Requirements::kNeverCore;

inline constexpr ExtensionRow kExtensions[] = {
    {CapabilityGroupNonUniform, "", 3, 3},
    {CapabilitySubgroupBallotKHR, "SPV_KHR_shader_ballot"},
    {CapabilitySubgroupVoteKHR, "SPV_KHR_subgroup_vote"},
    {CapabilityGroupNonUniformRotateKHR, "SPV_KHR_subgroup_rotate"},
    {CapabilityGroupNonUniformPartitionedNV, "SPV_NV_shader_subgroup_partitioned"},
    {newspv::CapabilityQuadControlKHR, "SPV_KHR_quad_control"},
    {CapabilityDrawParameters, "SPV_KHR_shader_draw_parameters", 3},
    {CapabilityDeviceGroup, "SPV_KHR_device_group", 3},
    {CapabilityMultiView, "SPV_KHR_multiview", 3},
    {CapabilityVariablePointers, "SPV_KHR_variable_pointers", 3},
    {CapabilityStorageBuffer16BitAccess, "SPV_KHR_16bit_storage", 3},
    {CapabilityUniformAndStorageBuffer16BitAccess, "SPV_KHR_16bit_storage", 3},
    {CapabilityStoragePushConstant16, "SPV_KHR_16bit_storage", 3},
    {CapabilityStorageInputOutput16, "SPV_KHR_16bit_storage", 3},
    {CapabilityStorageBuffer8BitAccess, "SPV_KHR_8bit_storage", 5},
    {CapabilityUniformAndStorageBuffer8BitAccess, "SPV_KHR_8bit_storage", 5},
    {CapabilityStoragePushConstant8, "SPV_KHR_8bit_storage", 5},
    {CapabilityWorkgroupMemoryExplicitLayoutKHR, "SPV_KHR_workgroup_memory_explicit_layout", kNever, 4},
    {CapabilityDenormPreserve, "SPV_KHR_float_controls", 4},
    {CapabilityDenormFlushToZero, "SPV_KHR_float_controls", 4},
    {CapabilitySignedZeroInfNanPreserve, "SPV_KHR_float_controls", 4},
    {CapabilityRoundingModeRTE, "SPV_KHR_float_controls", 4},
    {CapabilityRoundingModeRTZ, "SPV_KHR_float_controls", 4},
    {CapabilityShaderNonUniform, "SPV_EXT_descriptor_indexing", 5},
    {CapabilityRuntimeDescriptorArray, "SPV_EXT_descriptor_indexing", 5},
    {CapabilityInputAttachmentArrayDynamicIndexing, "SPV_EXT_descriptor_indexing", 5},
    {CapabilityUniformTexelBufferArrayDynamicIndexing, "SPV_EXT_descriptor_indexing", 5},
    {CapabilityStorageTexelBufferArrayDynamicIndexing, "SPV_EXT_descriptor_indexing", 5},
    {CapabilityVulkanMemoryModel, "SPV_KHR_vulkan_memory_model", 5, 3},
    {CapabilityPhysicalStorageBufferAddresses, "SPV_KHR_physical_storage_buffer", 5},
    {CapabilityDemoteToHelperInvocation, "SPV_EXT_demote_to_helper_invocation", 6},
    {CapabilityDotProduct, "SPV_KHR_integer_dot_product", 6},
    {CapabilityShaderViewportIndexLayerEXT, "SPV_EXT_shader_viewport_index_layer"},
    {CapabilityFragmentShadingRateKHR, "SPV_KHR_fragment_shading_rate"},
    {CapabilityFragmentDensityEXT, "SPV_EXT_fragment_invocation_density"},
    {CapabilityFragmentFullyCoveredEXT, "SPV_EXT_fragment_fully_covered"},
    {CapabilityFragmentBarycentricKHR, "SPV_KHR_fragment_shader_barycentric", kNever, 0,
     "SPV_NV_fragment_shader_barycentric"},
    {CapabilityFragmentShaderPixelInterlockEXT, "SPV_EXT_fragment_shader_interlock"},
    {CapabilityFragmentShaderSampleInterlockEXT, "SPV_EXT_fragment_shader_interlock"},
    {CapabilityFragmentShaderShadingRateInterlockEXT, "SPV_EXT_fragment_shader_interlock"},
    {CapabilitySampleMaskPostDepthCoverage, "SPV_KHR_post_depth_coverage"},
    {CapabilityStencilExportEXT, "SPV_EXT_shader_stencil_export"},
    {CapabilityComputeDerivativeGroupQuadsNV, "SPV_KHR_compute_shader_derivatives", kNever, 0,
     "SPV_NV_compute_shader_derivatives"},
    {CapabilityComputeDerivativeGroupLinearNV, "SPV_KHR_compute_shader_derivatives", kNever, 0,
     "SPV_NV_compute_shader_derivatives"},
    {CapabilityMeshShadingEXT, "SPV_EXT_mesh_shader", kNever, 4},
    {CapabilityRayTracingKHR, "SPV_KHR_ray_tracing"},
    {CapabilityRayQueryKHR, "SPV_KHR_ray_query"},
    {CapabilityRayCullMaskKHR, "SPV_KHR_ray_cull_mask"},
    {newspv::CapabilityRayTracingPositionFetchKHR, "SPV_KHR_ray_tracing_position_fetch"},
    {newspv::CapabilityRayQueryPositionFetchKHR, "SPV_KHR_ray_tracing_position_fetch"},
    {CapabilityInt64ImageEXT, "SPV_EXT_shader_image_int64"},
    {CapabilityFloat16ImageAMD, "SPV_AMD_gpu_shader_half_float_fetch"},
    {CapabilityImageGatherBiasLodAMD, "SPV_AMD_texture_gather_bias_lod"},
    {CapabilityImageReadWriteLodAMD, "SPV_AMD_shader_image_load_store_lod"},
    {CapabilityShaderClockKHR, "SPV_KHR_shader_clock"},
    {CapabilityShaderSMBuiltinsNV, "SPV_NV_shader_sm_builtins"},
    {CapabilityExpectAssumeKHR, "SPV_KHR_expect_assume"},
    {newspv::CapabilityCooperativeMatrixKHR, "SPV_KHR_cooperative_matrix"},
    {CapabilityCooperativeMatrixNV, "SPV_NV_cooperative_matrix"},
    {newspv::CapabilityCooperativeMatrixConversionsEXT, "SPV_EXT_cooperative_matrix_maintenance1"},
    {newspv::CapabilityCooperativeMatrixGetCoordinateEXT, "SPV_EXT_cooperative_matrix_maintenance1"},
    {newspv::CapabilityCooperativeMatrixConversionsNV, "SPV_NV_cooperative_matrix2"},
    {newspv::CapabilityCooperativeMatrixReductionsNV, "SPV_NV_cooperative_matrix2"},
    {newspv::CapabilityCooperativeMatrixPerElementOperationsNV, "SPV_NV_cooperative_matrix2"},
    {newspv::CapabilityCooperativeMatrixTensorAddressingNV, "SPV_NV_cooperative_matrix2"},
    {newspv::CapabilityCooperativeMatrixBlockLoadsNV, "SPV_NV_cooperative_matrix2"},
    {newspv::CapabilityCooperativeMatrixDecodeVectorNV, "SPV_NV_cooperative_matrix_decode_vector"},
    {newspv::CapabilityCooperativeMatrixLayoutsARM, "SPV_ARM_cooperative_matrix_layouts"},
    {newspv::CapabilityTensorAddressingNV, "SPV_NV_tensor_addressing"},
    {newspv::CapabilityCooperativeMatrixConversionQCOM, "SPV_QCOM_cooperative_matrix_conversion"},
    {newspv::CapabilityCooperativeVectorNV, "SPV_NV_cooperative_vector"},
    {newspv::CapabilityCooperativeVectorTrainingNV, "SPV_NV_cooperative_vector"},
    {newspv::CapabilityReplicatedCompositesEXT, "SPV_EXT_replicated_composites"},
    {newspv::CapabilityBitcastExtractEXT, "SPV_EXT_ocp_microscaling_types"},
    {newspv::CapabilityLongVectorEXT, "SPV_EXT_long_vector"},
    {newspv::CapabilityBFloat16TypeKHR, "SPV_KHR_bfloat16"},
    {newspv::CapabilityFloat8EXT, "SPV_EXT_float8"},
    {newspv::CapabilityFloat6EXT, "SPV_EXT_ocp_microscaling_types"},
    {newspv::CapabilityFloat4EXT, "SPV_EXT_ocp_microscaling_types"},
    {newspv::CapabilityFloat8UnsignedE8M0EXT, "SPV_EXT_ocp_microscaling_types"},
    {newspv::CapabilityShaderInvocationReorderEXT, "SPV_EXT_shader_invocation_reorder"},
    {CapabilityImageFootprintNV, "SPV_NV_shader_image_footprint"},
    {CapabilityShaderInvocationReorderNV, "SPV_NV_shader_invocation_reorder"},
    {CapabilityRayTracingMotionBlurNV, "SPV_NV_ray_tracing_motion_blur"},
    {newspv::CapabilityRayTracingClusterAccelerationStructureNV, "SPV_NV_cluster_acceleration_structure"},
    {newspv::CapabilityRayTracingSpheresGeometryNV, "SPV_NV_linear_swept_spheres"},
    {newspv::CapabilityRayTracingLinearSweptSpheresGeometryNV, "SPV_NV_linear_swept_spheres"},
    {newspv::CapabilityDisplacementMicromapNV, "SPV_NV_displacement_micromap"},
    {newspv::CapabilityRayTracingDisplacementMicromapNV, "SPV_NV_displacement_micromap"},
    {newspv::CapabilityTextureSampleWeightedQCOM, "SPV_QCOM_image_processing"},
    {newspv::CapabilityTextureBoxFilterQCOM, "SPV_QCOM_image_processing"},
    {newspv::CapabilityTextureBlockMatchQCOM, "SPV_QCOM_image_processing"},
    {newspv::CapabilityTextureBlockMatch2QCOM, "SPV_QCOM_image_processing2"},
    {newspv::CapabilityImageGatherLinearQCOM, "SPV_QCOM_image_processing3"},
    {newspv::CapabilityImageGatherExtendedModesQCOM, "SPV_QCOM_image_processing3"},
    {CapabilityFragmentMaskAMD, "SPV_AMD_shader_fragment_mask"},
    {newspv::CapabilityAtomicFloat16VectorNV, "SPV_NV_shader_atomic_fp16_vector"},
    {CapabilitySplitBarrierINTEL, "SPV_EXT_split_barrier"},
    {newspv::CapabilityTextureBlockMatch2QCOM, "SPV_QCOM_image_processing"},
    {CapabilityCoreBuiltinsARM, "SPV_ARM_core_builtins"},
    {CapabilityAtomicStorageOps, "SPV_KHR_shader_atomic_counter_ops"},
    {CapabilityAtomicFloat16AddEXT, "SPV_EXT_shader_atomic_float16_add"},
    {CapabilityAtomicFloat16AddEXT, "SPV_EXT_shader_atomic_float_add"},
    {CapabilityAtomicFloat32AddEXT, "SPV_EXT_shader_atomic_float_add"},
    {CapabilityAtomicFloat64AddEXT, "SPV_EXT_shader_atomic_float_add"},
    {CapabilityAtomicFloat16MinMaxEXT, "SPV_EXT_shader_atomic_float_min_max"},
    {CapabilityAtomicFloat32MinMaxEXT, "SPV_EXT_shader_atomic_float_min_max"},
    {CapabilityAtomicFloat64MinMaxEXT, "SPV_EXT_shader_atomic_float_min_max"},
    {CapabilityRayTracingNV, "SPV_NV_ray_tracing"},
    {CapabilityMeshShadingNV, "SPV_NV_mesh_shader"},
    {CapabilityShaderViewportMaskNV, "SPV_NV_viewport_array2"},
    {CapabilityShaderStereoViewNV, "SPV_NV_stereo_view_rendering"},
    {CapabilityPerViewAttributesNV, "SPV_NVX_multiview_per_view_attributes"},
    {CapabilityGeometryShaderPassthroughNV, "SPV_NV_geometry_shader_passthrough"},
    {CapabilitySampleMaskOverrideCoverageNV, "SPV_NV_sample_mask_override_coverage"},
    {CapabilityRayTracingOpacityMicromapEXT, "SPV_EXT_opacity_micromap"},
    {newspv::CapabilityRayTracingOpacityMicromapExecutionModeKHR, "SPV_KHR_opacity_micromap"},
    {newspv::CapabilityTileImageColorReadAccessEXT, "SPV_EXT_shader_tile_image"},
    {newspv::CapabilityTileImageDepthReadAccessEXT, "SPV_EXT_shader_tile_image"},
    {newspv::CapabilityTileImageStencilReadAccessEXT, "SPV_EXT_shader_tile_image"},
    {newspv::CapabilityTileShadingQCOM, "SPV_QCOM_tile_shading"},
    {newspv::CapabilityTensorsARM, "SPV_ARM_tensors"},
    {newspv::CapabilityUntypedPointersKHR, "SPV_KHR_untyped_pointers"},
    {newspv::CapabilityDescriptorHeapEXT, "SPV_EXT_descriptor_heap"},
    {newspv::CapabilityShader64BitIndexingEXT, "SPV_EXT_shader_64bit_indexing"},
};

struct ModeRow {
    spv::ExecutionMode mode;
    spv::Capability capability;
    std::string_view extension{};
};

inline constexpr ModeRow kModes[] = {
    {spv::ExecutionModeXfb, CapabilityTransformFeedback},
    {spv::ExecutionModePostDepthCoverage, CapabilitySampleMaskPostDepthCoverage},
    {spv::ExecutionModeStencilRefReplacingEXT, CapabilityStencilExportEXT},
    {spv::ExecutionModeStencilRefUnchangedFrontAMD, CapabilityStencilExportEXT},
    {spv::ExecutionModeStencilRefGreaterFrontAMD, CapabilityStencilExportEXT},
    {spv::ExecutionModeStencilRefLessFrontAMD, CapabilityStencilExportEXT},
    {spv::ExecutionModeStencilRefUnchangedBackAMD, CapabilityStencilExportEXT},
    {spv::ExecutionModeStencilRefGreaterBackAMD, CapabilityStencilExportEXT},
    {spv::ExecutionModeStencilRefLessBackAMD, CapabilityStencilExportEXT},
    {spv::ExecutionModeDenormPreserve, CapabilityDenormPreserve},
    {spv::ExecutionModeDenormFlushToZero, CapabilityDenormFlushToZero},
    {spv::ExecutionModeSignedZeroInfNanPreserve, CapabilitySignedZeroInfNanPreserve},
    {spv::ExecutionModeRoundingModeRTE, CapabilityRoundingModeRTE},
    {spv::ExecutionModeRoundingModeRTZ, CapabilityRoundingModeRTZ},
    {spv::ExecutionModeDerivativeGroupQuadsNV, CapabilityComputeDerivativeGroupQuadsNV},
    {spv::ExecutionModeDerivativeGroupLinearNV, CapabilityComputeDerivativeGroupLinearNV},
    {spv::ExecutionModePixelInterlockOrderedEXT, CapabilityFragmentShaderPixelInterlockEXT},
    {spv::ExecutionModePixelInterlockUnorderedEXT, CapabilityFragmentShaderPixelInterlockEXT},
    {spv::ExecutionModeSampleInterlockOrderedEXT, CapabilityFragmentShaderSampleInterlockEXT},
    {spv::ExecutionModeSampleInterlockUnorderedEXT, CapabilityFragmentShaderSampleInterlockEXT},
    {spv::ExecutionModeShadingRateInterlockOrderedEXT, CapabilityFragmentShaderShadingRateInterlockEXT},
    {spv::ExecutionModeShadingRateInterlockUnorderedEXT, CapabilityFragmentShaderShadingRateInterlockEXT},
    {newspv::ExecutionModeQuadDerivativesKHR, newspv::CapabilityQuadControlKHR},
    {newspv::ExecutionModeRequireFullQuadsKHR, newspv::CapabilityQuadControlKHR},
    {newspv::ExecutionModeMaximallyReconvergesKHR, CapabilityShader, "SPV_KHR_maximal_reconvergence"},
    {spv::ExecutionModeSubgroupUniformControlFlowKHR, CapabilityShader, "SPV_KHR_subgroup_uniform_control_flow"},
    {spv::ExecutionModeEarlyAndLateFragmentTestsAMD, CapabilityShader, "SPV_AMD_shader_early_and_late_fragment_tests"},
    {newspv::ExecutionModeNonCoherentColorAttachmentReadEXT, newspv::CapabilityTileImageColorReadAccessEXT},
    {newspv::ExecutionModeNonCoherentDepthAttachmentReadEXT, newspv::CapabilityTileImageDepthReadAccessEXT},
    {newspv::ExecutionModeNonCoherentStencilAttachmentReadEXT, newspv::CapabilityTileImageStencilReadAccessEXT},
    {newspv::ExecutionModeNonCoherentTileAttachmentReadQCOM, newspv::CapabilityTileShadingQCOM},
    {newspv::ExecutionModeShader64BitIndexingEXT, newspv::CapabilityShader64BitIndexingEXT},
};

// The first matching row applies.
struct BuiltInRow {
    spv::BuiltIn builtIn;
    spv::Capability capability;
    Stages stages = kAllStages;
    uint8_t sinceVersion = 0;
    bool onlyIfUsed = false;
    spv::BuiltIn lastBuiltIn = builtIn;
};

inline constexpr Stages kBeforeGeometry{Stage::Vertex, Stage::TessControl, Stage::TessEvaluation};

inline constexpr BuiltInRow kBuiltIns[] = {
    {spv::BuiltInPointSize, CapabilityGeometryPointSize, Stage::Geometry, 0, true},
    {spv::BuiltInPointSize, CapabilityTessellationPointSize, kTessellationStages, 0, true},
    {spv::BuiltInClipDistance, CapabilityClipDistance, kAllStages, 0, true},
    {spv::BuiltInCullDistance, CapabilityCullDistance, kAllStages, 0, true},
    {spv::BuiltInPrimitiveId, CapabilityGeometry, Stage::Fragment},
    {spv::BuiltInLayer, CapabilityGeometry, Stage::Fragment},
    {spv::BuiltInLayer, CapabilityShaderLayer, kBeforeGeometry, 5},
    {spv::BuiltInLayer, CapabilityShaderViewportIndexLayerEXT, kBeforeGeometry},
    {spv::BuiltInViewportIndex, CapabilityMultiViewport, {Stage::Fragment, Stage::Geometry}},
    {spv::BuiltInViewportIndex, CapabilityShaderViewportIndex, kBeforeGeometry, 5},
    {spv::BuiltInViewportIndex, CapabilityShaderViewportIndexLayerEXT, kBeforeGeometry},
    {spv::BuiltInSampleId, CapabilitySampleRateShading},
    {spv::BuiltInSamplePosition, CapabilitySampleRateShading},
    {spv::BuiltInSubgroupSize, CapabilityGroupNonUniform, kAllStages, 3, false, spv::BuiltInSubgroupLocalInvocationId},
    {spv::BuiltInSubgroupSize, CapabilitySubgroupBallotKHR},
    {spv::BuiltInSubgroupLocalInvocationId, CapabilitySubgroupBallotKHR},
    {spv::BuiltInNumSubgroups, CapabilityGroupNonUniform},
    {spv::BuiltInSubgroupId, CapabilityGroupNonUniform},
    {spv::BuiltInSubgroupEqMask, CapabilityGroupNonUniformBallot, kAllStages, 3, false, spv::BuiltInSubgroupLtMask},
    {spv::BuiltInSubgroupEqMask, CapabilitySubgroupBallotKHR, kAllStages, 0, false, spv::BuiltInSubgroupLtMask},
    {spv::BuiltInBaseVertex, CapabilityDrawParameters, kAllStages, 0, false, spv::BuiltInDrawIndex},
    {spv::BuiltInDeviceIndex, CapabilityDeviceGroup},
    {spv::BuiltInViewIndex, CapabilityMultiView},
    {spv::BuiltInPrimitiveShadingRateKHR, CapabilityFragmentShadingRateKHR},
    {spv::BuiltInShadingRateKHR, CapabilityFragmentShadingRateKHR},
    {spv::BuiltInFragStencilRefEXT, CapabilityStencilExportEXT},
    {spv::BuiltInFullyCoveredEXT, CapabilityFragmentFullyCoveredEXT},
    {spv::BuiltInBaryCoordKHR, CapabilityFragmentBarycentricKHR},
    {spv::BuiltInBaryCoordNoPerspKHR, CapabilityFragmentBarycentricKHR},
    {spv::BuiltInFragSizeEXT, CapabilityFragmentDensityEXT},
    {spv::BuiltInFragInvocationCountEXT, CapabilityFragmentDensityEXT},
    {spv::BuiltInCullMaskKHR, CapabilityRayCullMaskKHR},
    {spv::BuiltInViewportMaskNV, CapabilityShaderViewportMaskNV, kVertexProcessingStages},
    {spv::BuiltInSecondaryPositionNV, CapabilityShaderStereoViewNV, kAllStages, 0, false,
     spv::BuiltInSecondaryViewportMaskNV},
    {spv::BuiltInPositionPerViewNV, CapabilityPerViewAttributesNV, kVertexProcessingStages, 0, false,
     spv::BuiltInViewportMaskPerViewNV},
    {newspv::BuiltInTileOffsetQCOM, newspv::CapabilityTileShadingQCOM, kAllStages, 0, false,
     newspv::BuiltInTileApronSizeQCOM},
    {spv::BuiltInCoreIDARM, CapabilityCoreBuiltinsARM, kAllStages, 0, false, spv::BuiltInWarpMaxIDARM},
    {spv::BuiltInCurrentRayTimeNV, CapabilityRayTracingMotionBlurNV},
    {newspv::BuiltInClusterIDNV, newspv::CapabilityRayTracingClusterAccelerationStructureNV},
    {newspv::BuiltInHitMicroTriangleVertexPositionsNV, newspv::CapabilityRayTracingDisplacementMicromapNV},
    {newspv::BuiltInHitMicroTriangleVertexBarycentricsNV, newspv::CapabilityRayTracingDisplacementMicromapNV},
    {newspv::BuiltInHitKindFrontFacingMicroTriangleNV, newspv::CapabilityRayTracingDisplacementMicromapNV},
    {newspv::BuiltInHitKindBackFacingMicroTriangleNV, newspv::CapabilityRayTracingDisplacementMicromapNV},
    {newspv::BuiltInHitIsSphereNV, newspv::CapabilityRayTracingSpheresGeometryNV},
    {newspv::BuiltInHitIsLSSNV, newspv::CapabilityRayTracingLinearSweptSpheresGeometryNV},
    {newspv::BuiltInHitSpherePositionNV, newspv::CapabilityRayTracingSpheresGeometryNV},
    {newspv::BuiltInHitSphereRadiusNV, newspv::CapabilityRayTracingSpheresGeometryNV},
    {newspv::BuiltInHitLSSPositionsNV, newspv::CapabilityRayTracingLinearSweptSpheresGeometryNV},
    {newspv::BuiltInHitLSSRadiiNV, newspv::CapabilityRayTracingLinearSweptSpheresGeometryNV},
    {newspv::BuiltInHitTriangleVertexPositionsKHR, newspv::CapabilityRayTracingPositionFetchKHR},
    {spv::BuiltInWarpsPerSMNV, CapabilityShaderSMBuiltinsNV, kAllStages, 0, false, spv::BuiltInSMIDNV},
};

struct StorageRow {
    spv::StorageClass storage;
    spv::Capability for8Bits;  // Shader means that the arithmetic capability is required.
    spv::Capability for16Bits;
};

inline constexpr StorageRow kSmallStorage[] = {
    {spv::StorageClassStorageBuffer, CapabilityStorageBuffer8BitAccess, CapabilityStorageBuffer16BitAccess},
    {spv::StorageClassPhysicalStorageBuffer, CapabilityStorageBuffer8BitAccess, CapabilityStorageBuffer16BitAccess},
    {spv::StorageClassUniform, CapabilityUniformAndStorageBuffer8BitAccess,
     CapabilityUniformAndStorageBuffer16BitAccess},
    {spv::StorageClassPushConstant, CapabilityStoragePushConstant8, CapabilityStoragePushConstant16},
    {spv::StorageClassInput, CapabilityShader, CapabilityStorageInputOutput16},
    {spv::StorageClassOutput, CapabilityShader, CapabilityStorageInputOutput16},
    {spv::StorageClassWorkgroup, CapabilityWorkgroupMemoryExplicitLayout8BitAccessKHR,
     CapabilityWorkgroupMemoryExplicitLayout16BitAccessKHR},
};

}  // namespace shadercook::spirv
