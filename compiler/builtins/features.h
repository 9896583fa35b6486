// The language features that GLSL versions and extensions enable. Semantic checks and built-ins require a Feature,
// and feature_tables.h maps versions and extensions to features.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/diagnostics.h"
#include "shadercook/options.h"
#include "support/function_ref.h"

namespace shadercook {

// clang-format off
enum class Feature : uint16_t {
    Always,
    // Profiles and targets
    Desktop, Es, Vulkan, OpenGl,
    Legacy,  // Removed from the core profile and ES 300: attribute, varying, gl_FragColor

    // Syntax
    Glsl120,  // Or ES 300: array constructors and length(), non-square matrices, centroid, the f suffix
    Glsl130,  // Or ES 300: uint, switch, bitwise operators, %, in and out globals, flat, makeTextureFunction()
    Glsl140,  // Or ES 300: inverse(), layout qualifiers
    Glsl150,  // Or ES 300: expandDeterminant()
    ImplicitConversions,     // int and uint to float
    ImplicitIntToUint,       // With the ranking of overloads by their conversions
    PrecisionQualifiers, NoPerspective, Precise, SampleQualifier, ArraysOfArrays,
    Pack420,                 // Initializer lists, scalar swizzles, length() of vectors, non-constant const locals
    NonConstantGlobalInitializers, NullInitializer, ControlFlowAttributes, ControlFlowAttributes2,
    DynamicOpaqueIndexing, Subroutines, IncludeDirective, LineDirectiveNames, 

    // Layouts and blocks
    UniformBlocks, StorageBlocks, IoBlocks, AttributeLocations, VaryingLocations, UniformLocations, BindingLayout,
    EnhancedLayouts,  // component, offset, align, xfb_*, locations of members, constant expressions in layouts
    DualSourceBlending, FragCoordConventions, ConservativeDepth, EarlyFragmentTests, PostDepthCoverage,
    BlendEquationAdvanced, ScalarBlockLayout, SharedMemoryBlocks, UnsizedUniformArrays, GeometryStreams,
    GeometryInvocations, PostDepthCoverageArb,

    // Stages
    GeometryStage, TessellationStage, ComputeStage, MeshStage, RayTracing,

    // Numeric types. A Storage feature allows the type in buffers and conversions; the arithmetic feature implies it.
    Double,
    Int8Storage, Int16Storage, Float16Storage, Int8, Int16, Int64, Float16,
    ExplicitInt32, ExplicitFloat32, ExplicitFloat64,  // The names int32_t, f32vec2, f64mat4 and so on
    ExplicitArithmetic,                               // Any GL_EXT_shader_explicit_arithmetic_types extension: more implicit conversions
    BufferReference, BufferReferenceArithmetic, BufferReferenceUvec2,

    // Opaque types
    Texture3D, ShadowSamplers, TextureArrays, TextureRectangle, TextureBuffer, TextureCubeArray, TextureMultisample,
    TextureMultisampleArray, ExternalTextures, Images, ImageInt64, ImageLoadFormatted, AtomicCounters,
    NonUniformQualifier, RayQuery, AccelerationStructures,

    // Built-in variables
    ClipDistance, CullDistance, FragDepth, SampleVariables, HelperInvocation, ViewportArray, FragmentLayer,
    ViewportLayerFromVertex, GeometryPointSize, TessellationPointSize, StencilExport,
    DrawParameters,     // gl_BaseVertex
    DrawParametersArb,  // gl_BaseVertexARB
    DeviceGroup, Multiview, MultiviewOvr, Barycentrics, ShadingRate, InvocationDensity, RayCullMask,
    RayPrimitiveCulling, RayPositionFetch, Reorder, SmBuiltinsNv, CoreBuiltinsArm,

    // Control flow and execution modes
    Demote, TerminateInvocation, Interlock, MaximalReconvergence, SubgroupUniformControlFlow, QuadControl,
    ComputeDerivatives, MemoryScopeSemantics, SplitBarrier,
    DerivativeGroups,  // Set by a derivative_group layout declaration

    // Subgroups
    SubgroupBasic, SubgroupVote, SubgroupBallot, SubgroupShuffle, SubgroupShuffleRelative, SubgroupArithmetic,
    SubgroupClustered, SubgroupQuad, SubgroupRotate, SubgroupPartitionedNv,
    SubgroupInt8, SubgroupInt16, SubgroupInt64, SubgroupFloat16, BallotArb, GroupVote, GroupVoteArb,

    // Built-in functions
    BitEncoding, Packing2x16, Packing4x8, IntegerFunctions, Fma, IntegerMix, Derivatives, DerivativeControl,
    InterpolateAt, TextureGather, TextureGatherExtended, TextureGatherOffsets, TextureQueryLod, TextureQueryLevels,
    TextureSamples, TextureLodArb, TextureLodExt, TextureShadowLod, TextureOffsetNonConstant, SamplerlessTextures,
    SparseTextures, SparseTextureClamp, ImageAtomics, MemoryBarriers, AtomicInt64, AtomicFloat, AtomicFloat2,
    AtomicCounterOps, AtomicCounterOpsArb, IntegerDotProduct, DebugPrintf, ShaderClock, RealtimeClock, ExpectAssume,

    // Machine learning
    CooperativeMatrix, CooperativeMatrixNv, IntegerMatrixNv, CooperativeMatrix2, DecodeVector, MatrixLayoutsArm,
    CooperativeMatrixMaintenance1, MatrixConversionQcom, CooperativeVector, LongVector,
    BFloat16, FloatE5M2, FloatE4M3, FloatUE8M0, FloatE3M2, FloatE2M3, FloatE2M1, SaturatedConvert,

    // Vendors' extensions
    MeshStageNv, RayTracingNv, BarycentricsNv, ComputeDerivativesNv, ShadingRateNv, TrinaryMinMaxAmd,
    ReorderNv, MotionBlurNv, ClustersNv, MicromapNv, SweptSpheresNv, AtomicHalfVectorsNv, FootprintNv,
    ImageProcessingQcom, ImageProcessing2Qcom, ImageProcessing3Qcom,
    ImageLodAmd, GatherBiasLodAmd, FragmentMaskAmd, BallotAmd, ExplicitVertexParameterAmd,
    EarlyAndLateTestsAmd, ViewportMaskNv, StereoViewNv, PerViewAttributesNv, PassthroughNv, OverrideCoverageNv,
    FullyCoveredNv, ExplicitCastsNv, TileShadingQcom, TensorsArm,

    // Newer extensions
    SpirvIntrinsics, DescriptorHeap, TileImage, NonTemporal, OpacityMicromap, OpacityMicromapMode, Indexing64,
    FunctionControlAttributes, OptionalAttachmentIndex,

    Count,
};
// clang-format on

// A bit set that is indexed by an enum or an integer.
class FeatureBits {
public:
    static constexpr size_t kCapacity = 256;

    template <class Index> constexpr bool has(Index index) const {
        return (words_[static_cast<size_t>(index) / 64] & getBitMask(index)) != 0;
    }
    template <class Index> constexpr void set(Index index, bool value = true) {
        uint64_t& word = words_[static_cast<size_t>(index) / 64];
        word = value ? word | getBitMask(index) : word & ~getBitMask(index);
    }

private:
    template <class Index> static constexpr uint64_t getBitMask(Index index) {
        return uint64_t{1} << static_cast<size_t>(index) % 64;
    }

    std::array<uint64_t, kCapacity / 64> words_{};
};
static_assert(static_cast<size_t>(Feature::Count) <= FeatureBits::kCapacity);

struct GlslVersion {
    uint16_t number = 100;
    bool isEs = false;
    bool isCompatibility = false;
};

// Whether GLSL has this version: 110 to 460, or ES 100 to 320.
bool isKnownVersion(GlslVersion version);

enum class ExtensionState : uint8_t { Disable, Warn, Enable };

class FeatureSet {
public:
    void reset(GlslVersion version, const Options& options);

    // Applies an #extension directive. `name` may be "all". Returns false for an unsupported extension.
    bool setExtension(std::string_view name, ExtensionState state);
    // Enables a feature that a declaration implies.
    void add(Feature feature) {
        for (FeatureBits* bits : {&core_, &available_, &allowedWithoutWarning_}) bits->set(feature);
    }
    bool has(Feature feature) const { return available_.has(feature); }
    bool isAllowedWithoutWarning(Feature feature) const { return allowedWithoutWarning_.has(feature); }
    // Returns has(). Reports "`what` requires ..." if false, and warns if the extension's behavior is `warn`.
    bool require(Feature feature, Diagnostics& diags, SourceRange range, std::string_view what) const {
        return isAllowedWithoutWarning(feature) || diagnoseUse(feature, diags, range, what);
    }
    // Returns text to follow "requires ", such as "version 400, or '#extension GL_ARB_gpu_shader5 : enable'".
    std::string describeRequirement(Feature feature) const;
    GlslVersion getVersion() const { return version_; }

private:
    bool diagnoseUse(Feature feature, Diagnostics& diags, SourceRange range, std::string_view what) const;
    void enableFeaturesOf(size_t extension);

    GlslVersion version_;
    FeatureBits core_;                   // Enabled by the version and the target
    FeatureBits available_;              // The same, plus enabled extensions
    FeatureBits allowedWithoutWarning_;  // The same, except extensions set to `warn`
    FeatureBits enabled_, warned_;       // Indexed like kExtensions
};

// Whether `name` is an extension supported in `version`, and therefore a predefined macro.
bool isSupportedExtension(std::string_view name, GlslVersion version);
void forEachExtension(FunctionRef<void(std::string_view)> visit);

}  // namespace shadercook
