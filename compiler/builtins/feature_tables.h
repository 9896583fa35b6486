// The features that each GLSL version and extension enables. Only features.cpp includes this file.
#pragma once

#include "builtins/features.h"

namespace shadercook {

inline constexpr uint16_t kNever = UINT16_MAX;

struct MinimumVersion {
    uint16_t desktop;
    uint16_t es;

    constexpr uint16_t getForProfile(bool isEs) const { return isEs ? es : desktop; }
};

// In both tables, the unused elements of `features` are Feature::Always.
struct CoreFeatures {
    MinimumVersion minimumVersion;
    std::array<Feature, 12> features;
};

struct Extension {
    std::string_view name;
    MinimumVersion minimumVersion;  // For its predefined macro. `#extension` accepts the name in any version.
    std::array<Feature, 26> features;
};

namespace feature_tables {
using enum Feature;

inline constexpr MinimumVersion kAllVersions{110, 100};
inline constexpr MinimumVersion kDesktop140OrEs31{140, 310};
inline constexpr MinimumVersion kDesktop{110, kNever};
inline constexpr MinimumVersion kEs{kNever, 100};
inline constexpr MinimumVersion kEs31{kNever, 310};

// clang-format off
inline constexpr CoreFeatures kCoreFeatures[] = {
    {kDesktop,      {Desktop, NonConstantGlobalInitializers}},
    {kEs,           {Es}},
    {{110, 300},    {Texture3D, ShadowSamplers, FragDepth, Derivatives}},
    {{120, kNever}, {ImplicitConversions}},
    {{120, 300},    {Glsl120}},
    {{130, kNever}, {NoPerspective, ClipDistance}},
    {{130, 100},    {PrecisionQualifiers}},
    {{130, 300},    {Glsl130, TextureArrays}},
    {{140, kNever}, {TextureRectangle}},
    {{140, 300},    {Glsl140, UniformBlocks}},
    {{140, 320},    {TextureBuffer}},
    {{150, kNever}, {FragCoordConventions, GeometryPointSize}},
    {{150, 300},    {Glsl150}},
    {{150, 310},    {TextureMultisample}},
    {{150, 320},    {GeometryStage, IoBlocks, TextureMultisampleArray}},
    {{330, kNever}, {DualSourceBlending}},
    {{330, 300},    {AttributeLocations, BitEncoding}},
    {{400, kNever}, {Double, ImplicitIntToUint, Subroutines, GeometryStreams, TextureQueryLod, TessellationPointSize}},
    {{400, 300},    {Packing2x16}},
    {{400, 310},    {Packing4x8, IntegerFunctions, TextureGather, TextureGatherExtended}},
    {{400, 320},    {Precise, SampleQualifier, DynamicOpaqueIndexing, GeometryInvocations, TessellationStage,
                     TextureCubeArray, SampleVariables, Fma, InterpolateAt, TextureGatherOffsets}},
    {{410, kNever}, {ViewportArray}},
    {{410, 310},    {VaryingLocations}},
    {{420, kNever}, {Pack420, ConservativeDepth}},
    {{420, 310},    {BindingLayout, EarlyFragmentTests, Images, AtomicCounters, MemoryBarriers}},
    {{420, 320},    {ImageAtomics}},
    {{430, kNever}, {TextureQueryLevels}},
    {{430, 310},    {ArraysOfArrays, StorageBlocks, UniformLocations, ComputeStage}},
    {{430, 320},    {FragmentLayer}},
    {{440, kNever}, {EnhancedLayouts}},
    {{450, kNever}, {CullDistance, DerivativeControl, TextureSamples}},
    {{450, 310},    {HelperInvocation, IntegerMix}},
    {{460, kNever}, {DrawParameters, GroupVote, AtomicCounterOps}},
    {{kNever, 320}, {BlendEquationAdvanced}},
};

// A diagnostic suggests the first extension that enables a feature, so the preferred extension comes first.
inline constexpr Extension kExtensions[] = {
    // The preprocessor
    {"GL_GOOGLE_cpp_style_line_directive", kAllVersions, {LineDirectiveNames}},
    {"GL_GOOGLE_include_directive", kAllVersions, {IncludeDirective, LineDirectiveNames}},
    {"GL_ARB_shading_language_include", kDesktop, {IncludeDirective, LineDirectiveNames}},

    // Numeric types
    {"GL_EXT_shader_8bit_storage", kDesktop140OrEs31, {Int8Storage}},
    {"GL_EXT_shader_16bit_storage", kDesktop140OrEs31, {Int16Storage, Float16Storage}},
    {"GL_EXT_shader_explicit_arithmetic_types_int8", kDesktop140OrEs31, {Int8, Int8Storage, ExplicitArithmetic}},
    {"GL_EXT_shader_explicit_arithmetic_types_int16", kDesktop140OrEs31, {Int16, Int16Storage, ExplicitArithmetic}},
    {"GL_EXT_shader_explicit_arithmetic_types_int32", kDesktop140OrEs31, {ExplicitInt32, ExplicitArithmetic}},
    {"GL_EXT_shader_explicit_arithmetic_types_int64", kDesktop140OrEs31, {Int64, ExplicitArithmetic}},
    {"GL_EXT_shader_explicit_arithmetic_types_float16", kDesktop140OrEs31, {Float16, Float16Storage, ExplicitArithmetic}},
    {"GL_EXT_shader_explicit_arithmetic_types_float32", kDesktop140OrEs31, {ExplicitFloat32, ExplicitArithmetic}},
    {"GL_ARB_gpu_shader_fp64", kDesktop, {Double}},
    {"GL_EXT_shader_explicit_arithmetic_types_float64", kDesktop140OrEs31, {ExplicitFloat64, Double, ExplicitArithmetic}},
    {"GL_EXT_shader_explicit_arithmetic_types", kDesktop140OrEs31,
     {Int8, Int8Storage, Int16, Int16Storage, ExplicitInt32, Int64, Float16, Float16Storage, ExplicitFloat32,
      ExplicitFloat64, Double, ExplicitArithmetic}},
    {"GL_ARB_gpu_shader_int64", kDesktop, {Int64}},
    {"GL_ARB_vertex_attrib_64bit", kDesktop, {Double}},
    {"GL_EXT_buffer_reference", kDesktop140OrEs31, {BufferReference}},
    {"GL_EXT_buffer_reference2", kDesktop140OrEs31, {BufferReference, BufferReferenceArithmetic}},
    {"GL_EXT_buffer_reference_uvec2", kDesktop140OrEs31, {BufferReference, BufferReferenceUvec2}},

    // Syntax and layouts
    {"GL_ARB_arrays_of_arrays", kDesktop, {ArraysOfArrays}},
    {"GL_ARB_blend_func_extended", kDesktop, {DualSourceBlending}},
    {"GL_EXT_blend_func_extended", kEs, {DualSourceBlending}},
    {"GL_KHR_blend_equation_advanced", kAllVersions, {BlendEquationAdvanced}},
    {"GL_ARB_conservative_depth", kDesktop, {ConservativeDepth}},
    {"GL_EXT_conservative_depth", kEs, {ConservativeDepth}},
    {"GL_EXT_control_flow_attributes", kAllVersions, {ControlFlowAttributes}},
    {"GL_EXT_control_flow_attributes2", kAllVersions, {ControlFlowAttributes, ControlFlowAttributes2}},
    {"GL_ARB_enhanced_layouts", kDesktop, {EnhancedLayouts}},
    {"GL_ARB_explicit_attrib_location", kDesktop, {AttributeLocations}},
    {"GL_ARB_explicit_uniform_location", kDesktop, {UniformLocations}},
    {"GL_ARB_fragment_coord_conventions", kDesktop, {FragCoordConventions}},
    {"GL_EXT_null_initializer", kDesktop140OrEs31, {NullInitializer}},
    {"GL_ARB_post_depth_coverage", kDesktop, {PostDepthCoverage, PostDepthCoverageArb}},
    {"GL_EXT_post_depth_coverage", kDesktop140OrEs31, {PostDepthCoverage}},
    {"GL_EXT_scalar_block_layout", kDesktop140OrEs31, {ScalarBlockLayout}},
    {"GL_ARB_separate_shader_objects", kDesktop, {VaryingLocations, AttributeLocations}},
    {"GL_EXT_separate_shader_objects", kEs, {VaryingLocations, AttributeLocations}},
    {"GL_EXT_shader_implicit_conversions", kEs31, {ImplicitConversions, ImplicitIntToUint}},
    {"GL_EXT_shader_io_blocks", kEs31, {IoBlocks}},
    {"GL_OES_shader_io_blocks", kEs31, {IoBlocks}},
    {"GL_EXT_shader_non_constant_global_initializers", kEs, {NonConstantGlobalInitializers}},
    {"GL_NV_shader_noperspective_interpolation", kEs, {NoPerspective}},
    {"GL_ARB_shader_storage_buffer_object", kDesktop, {StorageBlocks}},
    {"GL_ARB_shading_language_420pack", kDesktop, {Pack420, BindingLayout}},
    {"GL_EXT_shared_memory_block", kDesktop140OrEs31, {SharedMemoryBlocks}},
    {"GL_EXT_spec_constant_composites", kDesktop140OrEs31},
    {"GL_ARB_uniform_buffer_object", kDesktop, {UniformBlocks}},
    {"GL_EXT_uniform_buffer_unsized_array", kDesktop140OrEs31, {UnsizedUniformArrays}},
    {"GL_EXT_nonuniform_qualifier", kDesktop140OrEs31, {NonUniformQualifier, DynamicOpaqueIndexing}},
    {"GL_KHR_vulkan_glsl", kDesktop140OrEs31},

    // Stages
    {"GL_ARB_compute_shader", kDesktop, {ComputeStage, MemoryBarriers}},
    {"GL_EXT_geometry_shader", kEs31, {GeometryStage, GeometryInvocations, IoBlocks, FragmentLayer}},
    {"GL_OES_geometry_shader", kEs31, {GeometryStage, GeometryInvocations, IoBlocks, FragmentLayer}},
    {"GL_EXT_geometry_point_size", kEs31, {GeometryPointSize}},
    {"GL_OES_geometry_point_size", kEs31, {GeometryPointSize}},
    {"GL_ARB_tessellation_shader", kDesktop, {TessellationStage, TessellationPointSize}},
    {"GL_EXT_tessellation_shader", kEs31, {TessellationStage, IoBlocks, Precise}},
    {"GL_OES_tessellation_shader", kEs31, {TessellationStage, IoBlocks, Precise}},
    {"GL_EXT_tessellation_point_size", kEs31, {TessellationPointSize}},
    {"GL_OES_tessellation_point_size", kEs31, {TessellationPointSize}},
    {"GL_EXT_mesh_shader", kDesktop140OrEs31, {MeshStage}},
    {"GL_EXT_ray_tracing", kDesktop140OrEs31, {RayTracing, AccelerationStructures}},
    {"GL_EXT_ray_query", kDesktop140OrEs31, {RayQuery, AccelerationStructures}},
    {"GL_EXT_ray_cull_mask", kDesktop140OrEs31, {RayCullMask}},
    {"GL_EXT_ray_flags_primitive_culling", kDesktop140OrEs31, {RayPrimitiveCulling}},
    {"GL_EXT_ray_tracing_position_fetch", kDesktop140OrEs31, {RayPositionFetch}},
    {"GL_EXT_shader_invocation_reorder", kDesktop140OrEs31, {Reorder}},

    // Textures and images
    {"GL_OES_texture_3D", kEs, {Texture3D}},
    {"GL_EXT_shadow_samplers", kEs, {ShadowSamplers}},
    {"GL_EXT_texture_array", kDesktop, {TextureArrays}},
    {"GL_ARB_texture_rectangle", kDesktop, {TextureRectangle}},
    {"GL_EXT_texture_buffer", kEs31, {TextureBuffer}},
    {"GL_OES_texture_buffer", kEs31, {TextureBuffer}},
    {"GL_ARB_texture_cube_map_array", kDesktop, {TextureCubeArray}},
    {"GL_EXT_texture_cube_map_array", kEs31, {TextureCubeArray}},
    {"GL_OES_texture_cube_map_array", kEs31, {TextureCubeArray}},
    {"GL_ARB_texture_multisample", kDesktop, {TextureMultisample, TextureMultisampleArray}},
    {"GL_OES_texture_storage_multisample_2d_array", kEs31, {TextureMultisampleArray}},
    {"GL_OES_EGL_image_external", kEs, {ExternalTextures}},
    {"GL_OES_EGL_image_external_essl3", kEs, {ExternalTextures}},
    {"GL_ARB_texture_gather", kDesktop, {TextureGather}},
    {"GL_ARB_texture_query_lod", kDesktop, {TextureQueryLod}},
    {"GL_EXT_texture_query_lod", kEs, {TextureQueryLod}},
    {"GL_ARB_texture_query_levels", kDesktop, {TextureQueryLevels}},
    {"GL_ARB_shader_texture_image_samples", kDesktop, {TextureSamples}},
    {"GL_ARB_shader_texture_lod", kDesktop, {TextureLodArb}},
    {"GL_EXT_shader_texture_lod", kEs, {TextureLodExt}},
    {"GL_EXT_texture_shadow_lod", kAllVersions, {TextureShadowLod}},
    {"GL_EXT_texture_offset_non_const", kAllVersions, {TextureOffsetNonConstant}},
    {"GL_EXT_samplerless_texture_functions", kDesktop140OrEs31, {SamplerlessTextures}},
    {"GL_ARB_sparse_texture2", kDesktop, {SparseTextures}},
    {"GL_ARB_sparse_texture_clamp", kDesktop, {SparseTextureClamp, SparseTextures}},
    {"GL_ARB_shader_image_load_store", kDesktop, {Images, ImageAtomics, EarlyFragmentTests, MemoryBarriers}},
    {"GL_ARB_shader_image_size", kDesktop},
    {"GL_OES_shader_image_atomic", kEs31, {ImageAtomics}},
    {"GL_EXT_shader_image_int64", kDesktop140OrEs31, {ImageInt64}},
    {"GL_EXT_shader_image_load_formatted", kDesktop140OrEs31, {ImageLoadFormatted}},

    // Built-in variables
    {"GL_EXT_clip_cull_distance", kEs, {ClipDistance, CullDistance}},
    {"GL_ARB_cull_distance", kDesktop, {CullDistance}},
    {"GL_EXT_device_group", kDesktop140OrEs31, {DeviceGroup}},
    {"GL_EXT_draw_buffers", kEs},
    {"GL_ARB_draw_instanced", kDesktop},
    {"GL_EXT_frag_depth", kEs, {FragDepth}},
    {"GL_EXT_fragment_invocation_density", kDesktop140OrEs31, {InvocationDensity}},
    {"GL_ARB_fragment_layer_viewport", kDesktop, {FragmentLayer}},
    {"GL_EXT_fragment_shader_barycentric", kDesktop140OrEs31, {Barycentrics}},
    {"GL_EXT_fragment_shading_rate", kDesktop140OrEs31, {ShadingRate}},
    {"GL_EXT_multiview", kDesktop140OrEs31, {Multiview}},
    {"GL_OVR_multiview", kAllVersions, {MultiviewOvr}},
    {"GL_OVR_multiview2", kAllVersions, {MultiviewOvr}},
    {"GL_EXT_primitive_bounding_box", kEs31},
    {"GL_OES_primitive_bounding_box", kEs31},
    {"GL_ARB_sample_shading", kDesktop, {SampleVariables}},
    {"GL_OES_sample_variables", kEs, {SampleVariables}},
    {"GL_ARB_shader_draw_parameters", kDesktop, {DrawParametersArb}},
    {"GL_ARB_shader_stencil_export", kDesktop, {StencilExport}},
    {"GL_ARB_viewport_array", kDesktop, {ViewportArray}},
    {"GL_OES_viewport_array", kEs31, {ViewportArray}},
    {"GL_ARB_shader_viewport_layer_array", kDesktop, {ViewportLayerFromVertex}},

    // Control flow
    {"GL_KHR_compute_shader_derivatives", kDesktop140OrEs31, {ComputeDerivatives}},
    {"GL_EXT_demote_to_helper_invocation", kDesktop140OrEs31, {Demote}},
    {"GL_ARB_fragment_shader_interlock", kDesktop, {Interlock}},
    {"GL_EXT_maximal_reconvergence", kDesktop140OrEs31, {MaximalReconvergence}},
    {"GL_EXT_subgroup_uniform_control_flow", kDesktop140OrEs31, {SubgroupUniformControlFlow}},
    {"GL_EXT_terminate_invocation", kDesktop140OrEs31, {TerminateInvocation}},

    // Subgroups
    {"GL_KHR_shader_subgroup_basic", kDesktop140OrEs31, {SubgroupBasic}},
    {"GL_KHR_shader_subgroup_vote", kDesktop140OrEs31, {SubgroupBasic, SubgroupVote}},
    {"GL_KHR_shader_subgroup_ballot", kDesktop140OrEs31, {SubgroupBasic, SubgroupBallot}},
    {"GL_KHR_shader_subgroup_shuffle", kDesktop140OrEs31, {SubgroupBasic, SubgroupShuffle}},
    {"GL_KHR_shader_subgroup_shuffle_relative", kDesktop140OrEs31, {SubgroupBasic, SubgroupShuffleRelative}},
    {"GL_KHR_shader_subgroup_arithmetic", kDesktop140OrEs31, {SubgroupBasic, SubgroupArithmetic}},
    {"GL_KHR_shader_subgroup_clustered", kDesktop140OrEs31, {SubgroupBasic, SubgroupClustered}},
    {"GL_KHR_shader_subgroup_quad", kDesktop140OrEs31, {SubgroupBasic, SubgroupQuad}},
    {"GL_KHR_shader_subgroup_rotate", kDesktop140OrEs31, {SubgroupBasic, SubgroupRotate}},
    {"GL_EXT_shader_quad_control", kDesktop140OrEs31, {QuadControl, SubgroupBasic, SubgroupVote}},
    {"GL_EXT_shader_subgroup_extended_types_int8", kDesktop140OrEs31, {SubgroupInt8, Int8, Int8Storage, ExplicitArithmetic}},
    {"GL_EXT_shader_subgroup_extended_types_int16", kDesktop140OrEs31, {SubgroupInt16, Int16, Int16Storage, ExplicitArithmetic}},
    {"GL_EXT_shader_subgroup_extended_types_int64", kDesktop140OrEs31, {SubgroupInt64, Int64, ExplicitArithmetic}},
    {"GL_EXT_shader_subgroup_extended_types_float16", kDesktop140OrEs31,
     {SubgroupFloat16, Float16, Float16Storage, ExplicitArithmetic}},
    {"GL_ARB_shader_ballot", kDesktop, {BallotArb, Int64}},
    {"GL_ARB_shader_group_vote", kDesktop, {GroupVoteArb}},

    // Other functions
    {"GL_KHR_memory_scope_semantics", kDesktop140OrEs31, {MemoryScopeSemantics, AtomicInt64}},
    {"GL_EXT_split_barrier", kDesktop140OrEs31, {SplitBarrier}},
    {"GL_EXT_shader_atomic_int64", kDesktop140OrEs31, {AtomicInt64}},
    {"GL_EXT_shader_atomic_float", kDesktop140OrEs31, {AtomicFloat}},
    {"GL_EXT_shader_atomic_float2", kDesktop140OrEs31, {AtomicFloat2, AtomicFloat}},
    {"GL_ARB_shader_atomic_counters", kDesktop, {AtomicCounters}},
    {"GL_ARB_shader_atomic_counter_ops", kDesktop, {AtomicCounterOpsArb}},
    {"GL_EXT_debug_printf", kAllVersions, {DebugPrintf}},
    {"GL_OES_standard_derivatives", kEs, {Derivatives}},
    {"GL_ARB_derivative_control", kDesktop, {DerivativeControl}},
    {"GL_EXT_expect_assume", kDesktop140OrEs31, {ExpectAssume}},
    {"GL_EXT_integer_dot_product", kDesktop140OrEs31, {IntegerDotProduct}},
    {"GL_ARB_shader_bit_encoding", kDesktop, {BitEncoding}},
    {"GL_ARB_shader_clock", kDesktop, {ShaderClock}},
    {"GL_EXT_shader_realtime_clock", kDesktop140OrEs31, {RealtimeClock}},
    {"GL_EXT_shader_integer_mix", kAllVersions, {IntegerMix}},
    {"GL_OES_shader_multisample_interpolation", kEs, {SampleQualifier, InterpolateAt}},
    {"GL_ARB_shading_language_packing", kDesktop, {Packing2x16, Packing4x8}},
    {"GL_EXT_gpu_shader5", kEs31, {Precise, DynamicOpaqueIndexing, Fma, TextureGatherOffsets}},
    {"GL_OES_gpu_shader5", kEs31, {Precise, DynamicOpaqueIndexing, Fma, TextureGatherOffsets}},
    {"GL_ARB_gpu_shader5", kDesktop,
     {Precise, DynamicOpaqueIndexing, Fma, TextureGatherOffsets, TextureGather, TextureGatherExtended, BitEncoding,
      ImplicitIntToUint, IntegerFunctions, Packing4x8, InterpolateAt, SampleQualifier, GeometryStreams,
      GeometryInvocations}},
    {"GL_ANDROID_extension_pack_es31a", kEs31,
     {BlendEquationAdvanced, SampleVariables, ImageAtomics, SampleQualifier, InterpolateAt, TextureMultisampleArray,
      GeometryStage, GeometryInvocations, FragmentLayer, Precise, DynamicOpaqueIndexing, Fma, TextureGatherOffsets,
      IoBlocks, TessellationStage, TextureBuffer, TextureCubeArray}},

    // Machine learning
    {"GL_KHR_cooperative_matrix", kDesktop140OrEs31, {CooperativeMatrix, MatrixLayoutsArm}},
    {"GL_ARM_cooperative_matrix_layouts", kDesktop140OrEs31, {MatrixLayoutsArm}},
    {"GL_NV_cooperative_matrix", kDesktop140OrEs31, {CooperativeMatrixNv}},
    {"GL_NV_integer_cooperative_matrix", kDesktop140OrEs31, {IntegerMatrixNv, CooperativeMatrixNv}},
    {"GL_NV_cooperative_matrix2", kDesktop140OrEs31, {CooperativeMatrix2, CooperativeMatrix}},
    {"GL_EXT_cooperative_matrix_maintenance1", kDesktop140OrEs31, {CooperativeMatrixMaintenance1, CooperativeMatrix}},
    {"GL_NV_cooperative_matrix_decode_vector", kDesktop140OrEs31, {DecodeVector}},
    {"GL_QCOM_cooperative_matrix_conversion", kDesktop140OrEs31, {MatrixConversionQcom}},
    {"GL_NV_cooperative_vector", kDesktop140OrEs31, {CooperativeVector}},
    {"GL_EXT_long_vector", kDesktop140OrEs31, {LongVector}},
    {"GL_EXT_bfloat16", kDesktop140OrEs31, {BFloat16}},
    {"GL_EXT_float_e5m2", kDesktop140OrEs31, {FloatE5M2, SaturatedConvert}},
    {"GL_EXT_float_e4m3", kDesktop140OrEs31, {FloatE4M3, SaturatedConvert}},
    {"GL_EXT_float_ue8m0", kDesktop140OrEs31, {FloatUE8M0}},
    {"GL_EXT_float_e3m2", kDesktop140OrEs31, {FloatE3M2}},
    {"GL_EXT_float_e2m3", kDesktop140OrEs31, {FloatE2M3}},
    {"GL_EXT_float_e2m1", kDesktop140OrEs31, {FloatE2M1}},

    // Vendors
    {"GL_AMD_gpu_shader_half_float", kDesktop, {Float16, Float16Storage}},
    {"GL_AMD_gpu_shader_int16", kDesktop, {Int16, Int16Storage}},
    {"GL_AMD_gpu_shader_int64", kDesktop, {Int64}},
    {"GL_AMD_shader_ballot", kDesktop, {BallotAmd}},
    {"GL_AMD_shader_fragment_mask", kDesktop, {FragmentMaskAmd}},
    {"GL_AMD_shader_image_load_store_lod", kDesktop, {ImageLodAmd}},
    {"GL_AMD_shader_trinary_minmax", kDesktop, {TrinaryMinMaxAmd}},
    {"GL_AMD_texture_gather_bias_lod", kDesktop, {GatherBiasLodAmd}},
    {"GL_ARM_shader_core_builtins", kDesktop140OrEs31, {CoreBuiltinsArm}},
    {"GL_NV_compute_shader_derivatives", kDesktop140OrEs31, {ComputeDerivativesNv, ComputeDerivatives}},
    {"GL_NV_fragment_shader_barycentric", kDesktop140OrEs31, {BarycentricsNv}},
    {"GL_NV_mesh_shader", kDesktop140OrEs31, {MeshStageNv}},
    {"GL_NV_ray_tracing", kDesktop140OrEs31, {RayTracingNv, AccelerationStructures}},
    {"GL_NV_shader_atomic_int64", kDesktop, {AtomicInt64}},
    {"GL_NV_shader_sm_builtins", kDesktop140OrEs31, {SmBuiltinsNv}},
    {"GL_NV_shader_subgroup_partitioned", kDesktop140OrEs31, {SubgroupBasic, SubgroupPartitionedNv}},
    {"GL_NV_shader_texture_footprint", kDesktop140OrEs31, {FootprintNv}},
    {"GL_NV_shading_rate_image", kDesktop140OrEs31, {ShadingRateNv}},
    {"GL_NV_shader_invocation_reorder", kDesktop140OrEs31, {ReorderNv}},
    {"GL_NV_ray_tracing_motion_blur", kDesktop140OrEs31, {MotionBlurNv}},
    {"GL_NV_cluster_acceleration_structure", kDesktop140OrEs31, {ClustersNv}},
    {"GL_NV_displacement_micromap", kDesktop140OrEs31, {MicromapNv, AccelerationStructures}},
    {"GL_NV_linear_swept_spheres", kDesktop140OrEs31, {SweptSpheresNv}},
    {"GL_NV_shader_atomic_fp16_vector", kDesktop140OrEs31, {AtomicHalfVectorsNv}},
    {"GL_QCOM_image_processing", kDesktop140OrEs31, {ImageProcessingQcom}},
    {"GL_QCOM_image_processing2", kDesktop140OrEs31, {ImageProcessing2Qcom}},
    {"GL_QCOM_image_processing3", kDesktop140OrEs31, {ImageProcessing3Qcom}},
    {"GL_QCOM_tile_shading", kDesktop140OrEs31, {TileShadingQcom}},
    {"GL_AMD_shader_early_and_late_fragment_tests", kDesktop140OrEs31, {EarlyAndLateTestsAmd}},
    {"GL_AMD_shader_explicit_vertex_parameter", kDesktop, {ExplicitVertexParameterAmd}},
    {"GL_ARM_tensors", kDesktop140OrEs31, {TensorsArm}},
    {"GL_ARM_tensors_bfloat16", kDesktop140OrEs31, {TensorsArm}},
    {"GL_ARM_tensors_float_e4m3", kDesktop140OrEs31, {TensorsArm}},
    {"GL_ARM_tensors_float_e5m2", kDesktop140OrEs31, {TensorsArm}},
    {"GL_NV_conservative_raster_underestimation", kDesktop140OrEs31, {FullyCoveredNv}},
    {"GL_NV_explicit_typecast", kDesktop140OrEs31, {ExplicitCastsNv}},
    {"GL_NV_geometry_shader_passthrough", kDesktop140OrEs31, {PassthroughNv}},
    {"GL_NV_sample_mask_override_coverage", kDesktop140OrEs31, {OverrideCoverageNv}},
    {"GL_NV_stereo_view_rendering", kDesktop140OrEs31, {StereoViewNv}},
    {"GL_NV_viewport_array2", kDesktop140OrEs31, {ViewportMaskNv, ViewportLayerFromVertex}},
    {"GL_NVX_multiview_per_view_attributes", kDesktop140OrEs31, {PerViewAttributesNv}},
    {"GL_NV_gpu_shader5", kDesktop,
     {Precise, DynamicOpaqueIndexing, Fma, TextureGatherOffsets, TextureGather, TextureGatherExtended, BitEncoding,
      ImplicitIntToUint, IntegerFunctions, Packing4x8, InterpolateAt, SampleQualifier, GeometryStreams,
      GeometryInvocations, Int8, Int8Storage, Int16, Int16Storage, ExplicitInt32, Int64, Float16, Float16Storage,
      ExplicitFloat32, ExplicitFloat64, ExplicitArithmetic}},

    // Newer extensions
    {"GL_EXT_descriptor_heap", kDesktop140OrEs31, {DescriptorHeap}},
    {"GL_EXT_function_control_attributes", kDesktop140OrEs31, {FunctionControlAttributes}},
    {"GL_EXT_nontemporal_keyword", kDesktop140OrEs31, {NonTemporal}},
    {"GL_EXT_opacity_micromap", kDesktop140OrEs31, {OpacityMicromap}},
    {"GL_EXT_opacity_micromap_ray_query_mode", kDesktop140OrEs31, {OpacityMicromapMode}},
    {"GL_EXT_optional_input_attachment_index", kDesktop140OrEs31, {OptionalAttachmentIndex}},
    {"GL_EXT_shader_64bit_indexing", kDesktop140OrEs31, {Indexing64}},
    {"GL_EXT_shader_tile_image", kDesktop140OrEs31, {TileImage}},
    {"GL_EXT_spirv_intrinsics", kAllVersions, {SpirvIntrinsics}},
};
// clang-format on

}  // namespace feature_tables

using feature_tables::kCoreFeatures;
using feature_tables::kExtensions;

}  // namespace shadercook
