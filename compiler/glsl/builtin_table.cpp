#include "glsl/builtin_table.h"

#include <algorithm>

namespace shadercook::glsl {

namespace {

using F = Feature;
using enum Stage;

constexpr Type kVec2 = Type::makeVector(Scalar::F32, 2);
constexpr Type kVec3 = Type::makeVector(Scalar::F32, 3);
constexpr Type kVec4 = Type::makeVector(Scalar::F32, 4);
constexpr Type kIvec2 = Type::makeVector(Scalar::I32, 2);
constexpr Type kUvec2 = Type::makeVector(Scalar::U32, 2);
constexpr Type kUvec3 = Type::makeVector(Scalar::U32, 3);
constexpr Type kUvec4 = Type::makeVector(Scalar::U32, 4);
constexpr Type kMat4x3 = Type::makeMatrix(Scalar::F32, 4, 3);

constexpr Stages kLastVertexStages{Vertex, TessEvaluation, Geometry};
constexpr Stages kGraphicsStages = kVertexProcessingStages | Stages{Fragment, Task, Mesh};
constexpr Stages kHitOrMissStages = kHitStages | Miss;
constexpr Stages kHitShadingStages{AnyHit, ClosestHit};

// A BuiltInRow with chainable setters, which keep each table entry on one line.
struct Row : BuiltInRow {
    template <class T> constexpr Row with(T BuiltInRow::* field, T newValue) const {
        Row row = *this;
        row.*field = newValue;
        return row;
    }
    constexpr Row as(BuiltInForm newForm) const { return with(&BuiltInRow::form, newForm); }
    constexpr Row array(uint8_t count = kImplicitLength) const { return with(&BuiltInRow::length, count); }
    constexpr Row qualified(QualifierFlags added) const { return with(&BuiltInRow::flags, added); }
    constexpr Row redeclarable() const { return with(&BuiltInRow::isRedeclarable, true); }
    constexpr Row withCapability(spv::Capability required) const { return with(&BuiltInRow::capability, required); }
};

constexpr Row in(std::string_view name, Type type, spv::BuiltIn builtIn, Stages stages, Feature feature = F::Always) {
    return {{name, BuiltInForm::Variable, type, 0, builtIn, Storage::In, stages, feature}};
}
constexpr Row out(std::string_view name, Type type, spv::BuiltIn builtIn, Stages stages, Feature feature = F::Always) {
    return in(name, type, builtIn, stages, feature).with(&BuiltInRow::storage, Storage::Out);
}
// The row's stages are those in which the member is also accessible without an instance name.
constexpr Row vertexMember(std::string_view name, Type type, spv::BuiltIn builtIn, Feature feature = F::Always) {
    const Row row = out(name, type, builtIn, kLastVertexStages, feature).as(BuiltInForm::Member).redeclarable();
    return row.with(&BuiltInRow::group, MemberGroup::Vertex);
}
constexpr Row primitiveMember(std::string_view name, Type type, spv::BuiltIn builtIn, Feature feature = F::Always) {
    const Row row = out(name, type, builtIn, {}, feature).as(BuiltInForm::Member).qualified(Qualifier::PerPrimitive);
    return row.with(&BuiltInRow::group, MemberGroup::Primitive);
}
// A member of a GL_NV_mesh_shader block: a per-view array of `row`'s type.
constexpr Row perView(Row row) {
    row.flags.add(Qualifier::PerView);
    row.stages = {};
    row.feature = F::MeshStageNv;
    return row;
}

constexpr Row block(std::string_view name, std::string_view blockName, Storage storage, Stages stages,
                    MemberGroup group, Feature feature = F::Always) {
    Row row = in(name, kErrorType, spv::BuiltInMax, stages, feature).as(BuiltInForm::Block);
    row.storage = storage;
    row.blockName = blockName;
    row.group = group;
    return row;
}
constexpr Row constant(std::string_view name, int32_t value, Feature feature = F::Always, Type type = kInt) {
    Row row = in(name, type, spv::BuiltInMax, kAllStages, feature).as(BuiltInForm::Constant);
    row.storage = Storage::Const;
    row.value[0] = value;
    return row;
}
constexpr Row constant3(std::string_view name, std::array<int32_t, 3> value, Feature feature) {
    return constant(name, 0, feature, Type::makeVector(Scalar::I32, 3)).with(&BuiltInRow::value, value);
}
constexpr Row rayConstant(std::string_view name, int32_t value, Feature feature = F::AccelerationStructures) {
    return constant(name, value, feature, kUint);
}
constexpr Row mask64(std::string_view name, spv::BuiltIn builtIn) {
    return in(name, kUvec4, builtIn, kAllStages, F::BallotArb).as(BuiltInForm::Mask64);
}

// clang-format off
constexpr BuiltInRow kRows[] = {
    block("gl_PerVertex", "gl_PerVertex", Storage::Out, kLastVertexStages, MemberGroup::Vertex),
    block("gl_in", "gl_PerVertex", Storage::In, kTessellationStages | Geometry, MemberGroup::Vertex).array(),
    block("gl_out", "gl_PerVertex", Storage::Out, TessControl, MemberGroup::Vertex).array(),
    block("gl_MeshVerticesEXT", "gl_MeshPerVertexEXT", Storage::Out, Mesh, MemberGroup::Vertex, F::MeshStage).array(),
    block("gl_MeshPrimitivesEXT", "gl_MeshPerPrimitiveEXT", Storage::Out, Mesh, MemberGroup::Primitive, F::MeshStage)
        .array().qualified(Qualifier::PerPrimitive),

    block("gl_MeshVerticesNV", "gl_MeshPerVertexNV", Storage::Out, Mesh, MemberGroup::Vertex, F::MeshStageNv).array(),
    block("gl_MeshPrimitivesNV", "gl_MeshPerPrimitiveNV", Storage::Out, Mesh, MemberGroup::Primitive, F::MeshStageNv)
        .array().qualified(Qualifier::PerPrimitive),

    vertexMember("gl_Position", kVec4, spv::BuiltInPosition),
    vertexMember("gl_PointSize", kFloat, spv::BuiltInPointSize),
    vertexMember("gl_ClipDistance", kFloat, spv::BuiltInClipDistance, F::ClipDistance).array(),
    in("gl_ClipDistance", kFloat, spv::BuiltInClipDistance, Fragment, F::ClipDistance).array().redeclarable(),
    vertexMember("gl_CullDistance", kFloat, spv::BuiltInCullDistance, F::CullDistance).array(),
    in("gl_CullDistance", kFloat, spv::BuiltInCullDistance, Fragment, F::CullDistance).array().redeclarable(),

    vertexMember("gl_SecondaryPositionNV", kVec4, spv::BuiltInSecondaryPositionNV, F::StereoViewNv),
    vertexMember("gl_SecondaryViewportMaskNV", kInt, spv::BuiltInSecondaryViewportMaskNV, F::StereoViewNv).array(),
    vertexMember("gl_PositionPerViewNV", kVec4, spv::BuiltInPositionPerViewNV, F::PerViewAttributesNv).array(),
    perView(vertexMember("gl_PositionPerViewNV", kVec4, spv::BuiltInPositionPerViewNV)),
    vertexMember("gl_ViewportMaskPerViewNV", kInt, spv::BuiltInViewportMaskPerViewNV, F::PerViewAttributesNv).array(),
    perView(primitiveMember("gl_ViewportMaskPerViewNV", kInt, spv::BuiltInViewportMaskPerViewNV).array(1)),
    perView(primitiveMember("gl_LayerPerViewNV", kInt, spv::BuiltInLayerPerViewNV)),
    perView(vertexMember("gl_ClipDistancePerViewNV", kFloat, spv::BuiltInClipDistancePerViewNV).array(4)),
    perView(vertexMember("gl_CullDistancePerViewNV", kFloat, spv::BuiltInCullDistancePerViewNV).array(4)),
    vertexMember("gl_ViewportMask", kInt, spv::BuiltInViewportMaskNV, F::ViewportMaskNv).array(),
    primitiveMember("gl_ViewportMask", kInt, spv::BuiltInViewportMaskNV, F::MeshStageNv).array(),

    primitiveMember("gl_PrimitiveID", kInt, spv::BuiltInPrimitiveId),
    in("gl_PrimitiveID", kInt, spv::BuiltInPrimitiveId, kTessellationStages | kHitStages),
    in("gl_PrimitiveID", kInt, spv::BuiltInPrimitiveId, Fragment, F::GeometryStage),
    in("gl_PrimitiveID", kInt, spv::BuiltInPrimitiveId, Fragment, F::MeshStage),
    out("gl_PrimitiveID", kInt, spv::BuiltInPrimitiveId, Geometry),
    primitiveMember("gl_Layer", kInt, spv::BuiltInLayer),
    out("gl_Layer", kInt, spv::BuiltInLayer, Geometry).redeclarable(),
    out("gl_Layer", kInt, spv::BuiltInLayer, TessControl, F::ViewportMaskNv).redeclarable(),
    out("gl_Layer", kInt, spv::BuiltInLayer, {Vertex, TessEvaluation}, F::ViewportLayerFromVertex).redeclarable(),
    in("gl_Layer", kInt, spv::BuiltInLayer, Fragment, F::FragmentLayer),
    primitiveMember("gl_ViewportIndex", kInt, spv::BuiltInViewportIndex),
    out("gl_ViewportIndex", kInt, spv::BuiltInViewportIndex, Geometry, F::ViewportArray),
    out("gl_ViewportIndex", kInt, spv::BuiltInViewportIndex, {Vertex, TessEvaluation}, F::ViewportLayerFromVertex),
    in("gl_ViewportIndex", kInt, spv::BuiltInViewportIndex, Fragment, F::ViewportArray),
    primitiveMember("gl_CullPrimitiveEXT", kBool, spv::BuiltInCullPrimitiveEXT, F::MeshStage),
    out("gl_PrimitiveShadingRateEXT", kInt, spv::BuiltInPrimitiveShadingRateKHR, {Vertex, Geometry}, F::ShadingRate),
    primitiveMember("gl_PrimitiveShadingRateEXT", kInt, spv::BuiltInPrimitiveShadingRateKHR, F::ShadingRate),

    // Vertex processing
    in("gl_VertexIndex", kInt, spv::BuiltInVertexIndex, Vertex, F::Vulkan),
    in("gl_InstanceIndex", kInt, spv::BuiltInInstanceIndex, Vertex, F::Vulkan),
    in("gl_VertexID", kInt, spv::BuiltInVertexId, Vertex, F::OpenGl),
    in("gl_InstanceID", kInt, spv::BuiltInInstanceId, Vertex, F::OpenGl),
    in("gl_InstanceID", kInt, spv::BuiltInInstanceId, kHitStages),
    in("gl_InstanceIDARB", kInt, spv::BuiltInInstanceId, Vertex, F::OpenGl),
    in("gl_BaseVertex", kInt, spv::BuiltInBaseVertex, Vertex, F::DrawParameters),
    in("gl_BaseInstance", kInt, spv::BuiltInBaseInstance, Vertex, F::DrawParameters),
    in("gl_DrawID", kInt, spv::BuiltInDrawIndex, {Vertex, Task, Mesh}, F::DrawParameters),
    in("gl_DrawID", kInt, spv::BuiltInDrawIndex, {Task, Mesh}, F::MeshStageNv),
    in("gl_BaseVertexARB", kInt, spv::BuiltInBaseVertex, Vertex, F::DrawParametersArb),
    in("gl_BaseInstanceARB", kInt, spv::BuiltInBaseInstance, Vertex, F::DrawParametersArb),
    in("gl_DrawIDARB", kInt, spv::BuiltInDrawIndex, {Vertex, Task, Mesh}, F::DrawParametersArb),
    in("gl_PatchVerticesIn", kInt, spv::BuiltInPatchVertices, kTessellationStages),
    in("gl_InvocationID", kInt, spv::BuiltInInvocationId, TessControl),
    in("gl_InvocationID", kInt, spv::BuiltInInvocationId, Geometry, F::GeometryInvocations),
    in("gl_TessCoord", kVec3, spv::BuiltInTessCoord, TessEvaluation),
    out("gl_TessLevelOuter", kFloat, spv::BuiltInTessLevelOuter, TessControl).array(4).qualified(Qualifier::Patch),
    in("gl_TessLevelOuter", kFloat, spv::BuiltInTessLevelOuter, TessEvaluation).array(4).qualified(Qualifier::Patch),
    out("gl_TessLevelInner", kFloat, spv::BuiltInTessLevelInner, TessControl).array(2).qualified(Qualifier::Patch),
    in("gl_TessLevelInner", kFloat, spv::BuiltInTessLevelInner, TessEvaluation).array(2).qualified(Qualifier::Patch),
    in("gl_PrimitiveIDIn", kInt, spv::BuiltInPrimitiveId, Geometry),
    in("gl_DeviceIndex", kInt, spv::BuiltInDeviceIndex, kAllStages, F::DeviceGroup),
    in("gl_ViewIndex", kInt, spv::BuiltInViewIndex, kGraphicsStages, F::Multiview),
    in("gl_ViewID_OVR", kUint, spv::BuiltInViewIndex, kGraphicsStages, F::MultiviewOvr),

    // Fragment
    in("gl_FragCoord", kVec4, spv::BuiltInFragCoord, Fragment).redeclarable(),
    in("gl_FrontFacing", kBool, spv::BuiltInFrontFacing, Fragment),
    in("gl_PointCoord", kVec2, spv::BuiltInPointCoord, Fragment),
    in("gl_HelperInvocation", kBool, spv::BuiltInHelperInvocation, Fragment, F::HelperInvocation),
    in("gl_SampleID", kInt, spv::BuiltInSampleId, Fragment, F::SampleVariables),
    in("gl_SamplePosition", kVec2, spv::BuiltInSamplePosition, Fragment, F::SampleVariables),
    in("gl_SampleMaskIn", kInt, spv::BuiltInSampleMask, Fragment, F::SampleVariables).array(1).redeclarable(),
    out("gl_SampleMask", kInt, spv::BuiltInSampleMask, Fragment, F::SampleVariables).array(1).redeclarable(),
    out("gl_FragDepth", kFloat, spv::BuiltInFragDepth, Fragment, F::FragDepth).redeclarable(),
    out("gl_FragDepthEXT", kFloat, spv::BuiltInFragDepth, Fragment, F::FragDepth),
    out("gl_FragStencilRefARB", kInt, spv::BuiltInFragStencilRefEXT, Fragment, F::StencilExport).redeclarable(),
    out("gl_FragColor", kVec4, spv::BuiltInMax, Fragment, F::Legacy).as(BuiltInForm::ColorOutput),
    out("gl_FragData", kVec4, spv::BuiltInMax, Fragment, F::Legacy).as(BuiltInForm::ColorOutput).array(),
    in("gl_BaryCoordEXT", kVec3, spv::BuiltInBaryCoordKHR, Fragment, F::Barycentrics),
    in("gl_BaryCoordNoPerspEXT", kVec3, spv::BuiltInBaryCoordNoPerspKHR, Fragment, F::Barycentrics),
    in("gl_BaryCoordNV", kVec3, spv::BuiltInBaryCoordKHR, Fragment, F::BarycentricsNv),
    in("gl_BaryCoordNoPerspNV", kVec3, spv::BuiltInBaryCoordNoPerspKHR, Fragment, F::BarycentricsNv),
    in("gl_ShadingRateEXT", kInt, spv::BuiltInShadingRateKHR, Fragment, F::ShadingRate),
    in("gl_FragSizeEXT", kIvec2, spv::BuiltInFragSizeEXT, Fragment, F::InvocationDensity),
    in("gl_FragInvocationCountEXT", kInt, spv::BuiltInFragInvocationCountEXT, Fragment, F::InvocationDensity),
    in("gl_FragmentSizeNV", kIvec2, spv::BuiltInFragSizeEXT, Fragment, F::ShadingRateNv),
    in("gl_InvocationsPerPixelNV", kInt, spv::BuiltInFragInvocationCountEXT, Fragment, F::ShadingRateNv),

    // Compute, task and mesh
    in("gl_NumWorkGroups", kUvec3, spv::BuiltInNumWorkgroups, kWorkgroupStages),
    in("gl_WorkGroupSize", kUvec3, spv::BuiltInWorkgroupSize, kWorkgroupStages).as(BuiltInForm::WorkgroupSize),
    in("gl_WorkGroupID", kUvec3, spv::BuiltInWorkgroupId, kWorkgroupStages),
    in("gl_LocalInvocationID", kUvec3, spv::BuiltInLocalInvocationId, kWorkgroupStages),
    in("gl_GlobalInvocationID", kUvec3, spv::BuiltInGlobalInvocationId, kWorkgroupStages),
    in("gl_LocalInvocationIndex", kUint, spv::BuiltInLocalInvocationIndex, kWorkgroupStages),
    out("gl_PrimitivePointIndicesEXT", kUint, spv::BuiltInPrimitivePointIndicesEXT, Mesh, F::MeshStage).array().redeclarable(),
    out("gl_PrimitiveLineIndicesEXT", kUvec2, spv::BuiltInPrimitiveLineIndicesEXT, Mesh, F::MeshStage).array().redeclarable(),
    out("gl_PrimitiveTriangleIndicesEXT", kUvec3, spv::BuiltInPrimitiveTriangleIndicesEXT, Mesh, F::MeshStage).array().redeclarable(),

    // Subgroups
    in("gl_NumSubgroups", kUint, spv::BuiltInNumSubgroups, kWorkgroupStages, F::SubgroupBasic),
    in("gl_SubgroupID", kUint, spv::BuiltInSubgroupId, kWorkgroupStages, F::SubgroupBasic),
    in("gl_SubgroupSize", kUint, spv::BuiltInSubgroupSize, kAllStages, F::SubgroupBasic),
    in("gl_SubgroupInvocationID", kUint, spv::BuiltInSubgroupLocalInvocationId, kAllStages, F::SubgroupBasic),
    in("gl_SubgroupEqMask", kUvec4, spv::BuiltInSubgroupEqMask, kAllStages, F::SubgroupBallot),
    in("gl_SubgroupGeMask", kUvec4, spv::BuiltInSubgroupGeMask, kAllStages, F::SubgroupBallot),
    in("gl_SubgroupGtMask", kUvec4, spv::BuiltInSubgroupGtMask, kAllStages, F::SubgroupBallot),
    in("gl_SubgroupLeMask", kUvec4, spv::BuiltInSubgroupLeMask, kAllStages, F::SubgroupBallot),
    in("gl_SubgroupLtMask", kUvec4, spv::BuiltInSubgroupLtMask, kAllStages, F::SubgroupBallot),
    in("gl_SubGroupSizeARB", kUint, spv::BuiltInSubgroupSize, kAllStages, F::BallotArb),
    in("gl_SubGroupInvocationARB", kUint, spv::BuiltInSubgroupLocalInvocationId, kAllStages, F::BallotArb),
    mask64("gl_SubGroupEqMaskARB", spv::BuiltInSubgroupEqMask),
    mask64("gl_SubGroupGeMaskARB", spv::BuiltInSubgroupGeMask),
    mask64("gl_SubGroupGtMaskARB", spv::BuiltInSubgroupGtMask),
    mask64("gl_SubGroupLeMaskARB", spv::BuiltInSubgroupLeMask),
    mask64("gl_SubGroupLtMaskARB", spv::BuiltInSubgroupLtMask),
    in("gl_WarpsPerSMNV", kUint, spv::BuiltInWarpsPerSMNV, kAllStages, F::SmBuiltinsNv),
    in("gl_SMCountNV", kUint, spv::BuiltInSMCountNV, kAllStages, F::SmBuiltinsNv),
    in("gl_WarpIDNV", kUint, spv::BuiltInWarpIDNV, kAllStages, F::SmBuiltinsNv),
    in("gl_SMIDNV", kUint, spv::BuiltInSMIDNV, kAllStages, F::SmBuiltinsNv),
    in("gl_CoreIDARM", kUint, spv::BuiltInCoreIDARM, kAllStages, F::CoreBuiltinsArm),
    in("gl_CoreCountARM", kUint, spv::BuiltInCoreCountARM, kAllStages, F::CoreBuiltinsArm),
    in("gl_CoreMaxIDARM", kUint, spv::BuiltInCoreMaxIDARM, kAllStages, F::CoreBuiltinsArm),
    in("gl_WarpIDARM", kUint, spv::BuiltInWarpIDARM, kAllStages, F::CoreBuiltinsArm),
    in("gl_WarpMaxIDARM", kUint, spv::BuiltInWarpMaxIDARM, kAllStages, F::CoreBuiltinsArm),

    // Ray tracing
    in("gl_LaunchIDEXT", kUvec3, spv::BuiltInLaunchIdKHR, kRayStages, F::RayTracing),
    in("gl_LaunchSizeEXT", kUvec3, spv::BuiltInLaunchSizeKHR, kRayStages, F::RayTracing),
    in("gl_InstanceCustomIndexEXT", kInt, spv::BuiltInInstanceCustomIndexKHR, kHitStages, F::RayTracing),
    in("gl_GeometryIndexEXT", kInt, spv::BuiltInRayGeometryIndexKHR, kHitStages, F::RayTracing),
    in("gl_WorldRayOriginEXT", kVec3, spv::BuiltInWorldRayOriginKHR, kHitOrMissStages, F::RayTracing),
    in("gl_WorldRayDirectionEXT", kVec3, spv::BuiltInWorldRayDirectionKHR, kHitOrMissStages, F::RayTracing),
    in("gl_ObjectRayOriginEXT", kVec3, spv::BuiltInObjectRayOriginKHR, kHitStages, F::RayTracing),
    in("gl_ObjectRayDirectionEXT", kVec3, spv::BuiltInObjectRayDirectionKHR, kHitStages, F::RayTracing),
    in("gl_RayTminEXT", kFloat, spv::BuiltInRayTminKHR, kHitOrMissStages, F::RayTracing),
    in("gl_RayTmaxEXT", kFloat, spv::BuiltInRayTmaxKHR, kHitOrMissStages, F::RayTracing),
    in("gl_IncomingRayFlagsEXT", kUint, spv::BuiltInIncomingRayFlagsKHR, kHitOrMissStages, F::RayTracing),
    in("gl_HitTEXT", kFloat, spv::BuiltInRayTmaxKHR, kHitShadingStages, F::RayTracing),
    in("gl_HitKindEXT", kUint, spv::BuiltInHitKindKHR, kHitShadingStages, F::RayTracing),
    in("gl_ObjectToWorldEXT", kMat4x3, spv::BuiltInObjectToWorldKHR, kHitStages, F::RayTracing),
    in("gl_WorldToObjectEXT", kMat4x3, spv::BuiltInWorldToObjectKHR, kHitStages, F::RayTracing),
    in("gl_ObjectToWorld3x4EXT", kMat4x3, spv::BuiltInObjectToWorldKHR, kHitStages, F::RayTracing).as(BuiltInForm::Transposed),
    in("gl_WorldToObject3x4EXT", kMat4x3, spv::BuiltInWorldToObjectKHR, kHitStages, F::RayTracing).as(BuiltInForm::Transposed),
    in("gl_CullMaskEXT", kUint, spv::BuiltInCullMaskKHR, kHitOrMissStages, F::RayCullMask),
    in("gl_HitTriangleVertexPositionsEXT", kVec3, newspv::BuiltInHitTriangleVertexPositionsKHR, kHitShadingStages, F::RayPositionFetch).array(3),

    rayConstant("gl_RayFlagsNoneEXT", 0),
    rayConstant("gl_RayFlagsOpaqueEXT", 1),
    rayConstant("gl_RayFlagsNoOpaqueEXT", 2),
    rayConstant("gl_RayFlagsTerminateOnFirstHitEXT", 4),
    rayConstant("gl_RayFlagsSkipClosestHitShaderEXT", 8),
    rayConstant("gl_RayFlagsCullBackFacingTrianglesEXT", 16),
    rayConstant("gl_RayFlagsCullFrontFacingTrianglesEXT", 32),
    rayConstant("gl_RayFlagsCullOpaqueEXT", 64),
    rayConstant("gl_RayFlagsCullNoOpaqueEXT", 128),
    rayConstant("gl_RayFlagsSkipTrianglesEXT", 256, F::RayPrimitiveCulling).withCapability(spv::CapabilityRayTraversalPrimitiveCullingKHR),
    rayConstant("gl_RayFlagsSkipAABBEXT", 512, F::RayPrimitiveCulling).withCapability(spv::CapabilityRayTraversalPrimitiveCullingKHR),
    rayConstant("gl_RayFlagsForceOpacityMicromap2StateEXT", 1024, F::OpacityMicromap).withCapability(spv::CapabilityRayTracingOpacityMicromapEXT),
    constant("gl_EnableOpacityMicromapEXT", 0, F::OpacityMicromapMode, kBool).redeclarable(),
    rayConstant("gl_HitKindFrontFacingTriangleEXT", 0xFE),
    rayConstant("gl_HitKindBackFacingTriangleEXT", 0xFF),
    rayConstant("gl_RayQueryCommittedIntersectionNoneEXT", 0, F::RayQuery),
    rayConstant("gl_RayQueryCommittedIntersectionTriangleEXT", 1, F::RayQuery),
    rayConstant("gl_RayQueryCommittedIntersectionGeneratedEXT", 2, F::RayQuery),
    rayConstant("gl_RayQueryCandidateIntersectionTriangleEXT", 0, F::RayQuery),
    rayConstant("gl_RayQueryCandidateIntersectionAABBEXT", 1, F::RayQuery),
    rayConstant("gl_RayQueryCandidateIntersectionEXT", 0, F::RayQuery),
    rayConstant("gl_RayQueryCommittedIntersectionEXT", 1, F::RayQuery),

    constant("gl_ShadingRateFlag2VerticalPixelsEXT", 1, F::ShadingRate),
    constant("gl_ShadingRateFlag4VerticalPixelsEXT", 2, F::ShadingRate),
    constant("gl_ShadingRateFlag2HorizontalPixelsEXT", 4, F::ShadingRate),
    constant("gl_ShadingRateFlag4HorizontalPixelsEXT", 8, F::ShadingRate),

    constant("gl_ScopeDevice", 1, F::MemoryScopeSemantics),
    constant("gl_ScopeWorkgroup", 2, F::MemoryScopeSemantics),
    constant("gl_ScopeSubgroup", 3, F::MemoryScopeSemantics),
    constant("gl_ScopeInvocation", 4, F::MemoryScopeSemantics),
    constant("gl_ScopeQueueFamily", 5, F::MemoryScopeSemantics),
    constant("gl_ScopeShaderCallEXT", 6, F::RayTracing),
    constant("gl_SemanticsRelaxed", 0, F::MemoryScopeSemantics),
    constant("gl_SemanticsAcquire", 0x2, F::MemoryScopeSemantics),
    constant("gl_SemanticsRelease", 0x4, F::MemoryScopeSemantics),
    constant("gl_SemanticsAcquireRelease", 0x8, F::MemoryScopeSemantics),
    constant("gl_SemanticsMakeAvailable", 0x2000, F::MemoryScopeSemantics),
    constant("gl_SemanticsMakeVisible", 0x4000, F::MemoryScopeSemantics),
    constant("gl_SemanticsVolatile", 0x8000, F::MemoryScopeSemantics),
    constant("gl_StorageSemanticsNone", 0, F::MemoryScopeSemantics),
    constant("gl_StorageSemanticsBuffer", 0x40, F::MemoryScopeSemantics),
    constant("gl_StorageSemanticsShared", 0x100, F::MemoryScopeSemantics),
    constant("gl_StorageSemanticsImage", 0x800, F::MemoryScopeSemantics),
    constant("gl_StorageSemanticsOutput", 0x1000, F::MemoryScopeSemantics),

    // NVIDIA's ray tracing
    in("gl_LaunchIDNV", kUvec3, spv::BuiltInLaunchIdKHR, kRayStages, F::RayTracingNv),
    in("gl_LaunchSizeNV", kUvec3, spv::BuiltInLaunchSizeKHR, kRayStages, F::RayTracingNv),
    in("gl_InstanceCustomIndexNV", kInt, spv::BuiltInInstanceCustomIndexKHR, kHitStages, F::RayTracingNv),
    in("gl_WorldRayOriginNV", kVec3, spv::BuiltInWorldRayOriginKHR, kHitOrMissStages, F::RayTracingNv),
    in("gl_WorldRayDirectionNV", kVec3, spv::BuiltInWorldRayDirectionKHR, kHitOrMissStages, F::RayTracingNv),
    in("gl_ObjectRayOriginNV", kVec3, spv::BuiltInObjectRayOriginKHR, kHitStages, F::RayTracingNv),
    in("gl_ObjectRayDirectionNV", kVec3, spv::BuiltInObjectRayDirectionKHR, kHitStages, F::RayTracingNv),
    in("gl_RayTminNV", kFloat, spv::BuiltInRayTminKHR, kHitOrMissStages, F::RayTracingNv),
    in("gl_RayTmaxNV", kFloat, spv::BuiltInRayTmaxKHR, kHitOrMissStages, F::RayTracingNv),
    in("gl_IncomingRayFlagsNV", kUint, spv::BuiltInIncomingRayFlagsKHR, kHitOrMissStages, F::RayTracingNv),
    in("gl_HitTNV", kFloat, spv::BuiltInRayTmaxKHR, kHitShadingStages, F::RayTracingNv),
    in("gl_HitKindNV", kUint, spv::BuiltInHitKindKHR, kHitShadingStages, F::RayTracingNv),
    in("gl_ObjectToWorldNV", kMat4x3, spv::BuiltInObjectToWorldKHR, kHitStages, F::RayTracingNv),
    in("gl_WorldToObjectNV", kMat4x3, spv::BuiltInWorldToObjectKHR, kHitStages, F::RayTracingNv),
    rayConstant("gl_RayFlagsNoneNV", 0, F::RayTracingNv),
    rayConstant("gl_RayFlagsOpaqueNV", 1, F::RayTracingNv),
    rayConstant("gl_RayFlagsNoOpaqueNV", 2, F::RayTracingNv),
    rayConstant("gl_RayFlagsTerminateOnFirstHitNV", 4, F::RayTracingNv),
    rayConstant("gl_RayFlagsSkipClosestHitShaderNV", 8, F::RayTracingNv),
    rayConstant("gl_RayFlagsCullBackFacingTrianglesNV", 16, F::RayTracingNv),
    rayConstant("gl_RayFlagsCullFrontFacingTrianglesNV", 32, F::RayTracingNv),
    rayConstant("gl_RayFlagsCullOpaqueNV", 64, F::RayTracingNv),
    rayConstant("gl_RayFlagsCullNoOpaqueNV", 128, F::RayTracingNv),
    in("gl_CurrentRayTimeNV", kFloat, spv::BuiltInCurrentRayTimeNV, kHitOrMissStages, F::MotionBlurNv),
    in("gl_ClusterIDNV", kInt, newspv::BuiltInClusterIDNV, kHitShadingStages, F::ClustersNv),
    in("gl_HitMicroTriangleVertexPositionsNV", kVec3, newspv::BuiltInHitMicroTriangleVertexPositionsNV, kHitShadingStages, F::MicromapNv).array(3),
    in("gl_HitMicroTriangleVertexBarycentricsNV", kVec2, newspv::BuiltInHitMicroTriangleVertexBarycentricsNV, kHitShadingStages, F::MicromapNv).array(3),
    in("gl_HitKindFrontFacingMicroTriangleNV", kUint, newspv::BuiltInHitKindFrontFacingMicroTriangleNV, kRayStages, F::MicromapNv),
    in("gl_HitKindBackFacingMicroTriangleNV", kUint, newspv::BuiltInHitKindBackFacingMicroTriangleNV, kRayStages, F::MicromapNv),
    in("gl_HitIsSphereNV", kBool, newspv::BuiltInHitIsSphereNV, kHitShadingStages, F::SweptSpheresNv),
    in("gl_HitIsLSSNV", kBool, newspv::BuiltInHitIsLSSNV, kHitShadingStages, F::SweptSpheresNv),
    in("gl_HitSpherePositionNV", kVec3, newspv::BuiltInHitSpherePositionNV, kHitShadingStages, F::SweptSpheresNv),
    in("gl_HitSphereRadiusNV", kFloat, newspv::BuiltInHitSphereRadiusNV, kHitShadingStages, F::SweptSpheresNv),
    in("gl_HitLSSPositionsNV", kVec3, newspv::BuiltInHitLSSPositionsNV, kHitShadingStages, F::SweptSpheresNv).array(2),
    in("gl_HitLSSRadiiNV", kFloat, newspv::BuiltInHitLSSRadiiNV, kHitShadingStages, F::SweptSpheresNv).array(2),
    constant("gl_ClusterIDNoneNV", -1, F::ClustersNv),
    rayConstant("gl_RayFlagsSkipBuiltinPrimitivesNV", 256, F::SweptSpheresNv),

    // Other vendor extensions
    out("gl_TaskCountNV", kUint, spv::BuiltInTaskCountNV, Task, F::MeshStageNv),
    out("gl_PrimitiveCountNV", kUint, spv::BuiltInPrimitiveCountNV, Mesh, F::MeshStageNv),
    out("gl_PrimitiveIndicesNV", kUint, spv::BuiltInPrimitiveIndicesNV, Mesh, F::MeshStageNv).array().redeclarable(),
    in("gl_MeshViewCountNV", kUint, spv::BuiltInMeshViewCountNV, {Task, Mesh}, F::MeshStageNv),
    in("gl_MeshViewIndicesNV", kUint, spv::BuiltInMeshViewIndicesNV, {Task, Mesh}, F::MeshStageNv).array(4),
    constant("gl_MaxMeshViewCountNV", 4, F::MeshStageNv),
    in("gl_FragFullyCoveredNV", kBool, spv::BuiltInFullyCoveredEXT, Fragment, F::FullyCoveredNv),
    in("gl_TileOffsetQCOM", kUvec2, newspv::BuiltInTileOffsetQCOM, {Fragment, Compute}, F::TileShadingQcom),
    in("gl_TileDimensionQCOM", kUvec3, newspv::BuiltInTileDimensionQCOM, {Fragment, Compute}, F::TileShadingQcom),
    in("gl_TileApronSizeQCOM", kUvec2, newspv::BuiltInTileApronSizeQCOM, {Fragment, Compute}, F::TileShadingQcom),
    in("gl_BaryCoordNoPerspAMD", kVec2, spv::BuiltInBaryCoordNoPerspAMD, Fragment, F::ExplicitVertexParameterAmd),
    in("gl_BaryCoordNoPerspCentroidAMD", kVec2, spv::BuiltInBaryCoordNoPerspCentroidAMD, Fragment, F::ExplicitVertexParameterAmd),
    in("gl_BaryCoordNoPerspSampleAMD", kVec2, spv::BuiltInBaryCoordNoPerspSampleAMD, Fragment, F::ExplicitVertexParameterAmd),
    in("gl_BaryCoordSmoothAMD", kVec2, spv::BuiltInBaryCoordSmoothAMD, Fragment, F::ExplicitVertexParameterAmd),
    in("gl_BaryCoordSmoothCentroidAMD", kVec2, spv::BuiltInBaryCoordSmoothCentroidAMD, Fragment, F::ExplicitVertexParameterAmd),
    in("gl_BaryCoordSmoothSampleAMD", kVec2, spv::BuiltInBaryCoordSmoothSampleAMD, Fragment, F::ExplicitVertexParameterAmd),
    in("gl_BaryCoordPullModelAMD", kVec3, spv::BuiltInBaryCoordPullModelAMD, Fragment, F::ExplicitVertexParameterAmd),
    constant("gl_TensorOperandsNonTemporalARM", 1, F::TensorsArm, kUint),
    constant("gl_TensorOperandsOutOfBoundsValueARM", 2, F::TensorsArm, kUint),

    // Cooperative matrices and vectors
    constant("gl_MatrixUseA", 0, F::CooperativeMatrix),
    constant("gl_MatrixUseB", 1, F::CooperativeMatrix),
    constant("gl_MatrixUseAccumulator", 2, F::CooperativeMatrix),
    constant("gl_MatrixOperandsSaturatingAccumulation", 0x10, F::CooperativeMatrix),
    constant("gl_CooperativeMatrixLayoutRowMajor", 0, F::CooperativeMatrix),
    constant("gl_CooperativeMatrixLayoutColumnMajor", 1, F::CooperativeMatrix),
    constant("gl_CooperativeMatrixLayoutRowBlockedInterleavedARM", 4202, F::MatrixLayoutsArm),
    constant("gl_CooperativeMatrixLayoutColumnBlockedInterleavedARM", 4203, F::MatrixLayoutsArm),
    constant("gl_CooperativeMatrixClampModeUndefinedNV", 0, F::CooperativeMatrix2),
    constant("gl_CooperativeMatrixClampModeConstantNV", 1, F::CooperativeMatrix2),
    constant("gl_CooperativeMatrixClampModeClampToEdgeNV", 2, F::CooperativeMatrix2),
    constant("gl_CooperativeMatrixClampModeRepeatNV", 3, F::CooperativeMatrix2),
    constant("gl_CooperativeMatrixClampModeMirrorRepeatNV", 4, F::CooperativeMatrix2),
    constant("gl_CooperativeMatrixReduceRowEXT", 1, F::CooperativeMatrixMaintenance1),
    constant("gl_CooperativeMatrixReduceColumnEXT", 2, F::CooperativeMatrixMaintenance1),
    constant("gl_CooperativeMatrixReduceRowAndColumnEXT", 3, F::CooperativeMatrixMaintenance1),
    constant("gl_CooperativeMatrixReduce2x2EXT", 4, F::CooperativeMatrixMaintenance1),
    constant("gl_CooperativeMatrixReduceRowNV", 1, F::CooperativeMatrix2),
    constant("gl_CooperativeMatrixReduceColumnNV", 2, F::CooperativeMatrix2),
    constant("gl_CooperativeMatrixReduceRowAndColumnNV", 3, F::CooperativeMatrix2),
    constant("gl_CooperativeMatrixReduce2x2NV", 4, F::CooperativeMatrix2),
    constant("gl_CooperativeVectorMatrixLayoutRowMajorNV", 0, F::CooperativeVector),
    constant("gl_CooperativeVectorMatrixLayoutColumnMajorNV", 1, F::CooperativeVector),
    constant("gl_CooperativeVectorMatrixLayoutInferencingOptimalNV", 2, F::CooperativeVector),
    constant("gl_CooperativeVectorMatrixLayoutTrainingOptimalNV", 3, F::CooperativeVector),
    constant("gl_ComponentTypeFloat16NV", 0, F::CooperativeVector),
    constant("gl_ComponentTypeFloat32NV", 1, F::CooperativeVector),
    constant("gl_ComponentTypeFloat64NV", 2, F::CooperativeVector),
    constant("gl_ComponentTypeSignedInt8NV", 3, F::CooperativeVector),
    constant("gl_ComponentTypeSignedInt16NV", 4, F::CooperativeVector),
    constant("gl_ComponentTypeSignedInt32NV", 5, F::CooperativeVector),
    constant("gl_ComponentTypeSignedInt64NV", 6, F::CooperativeVector),
    constant("gl_ComponentTypeUnsignedInt8NV", 7, F::CooperativeVector),
    constant("gl_ComponentTypeUnsignedInt16NV", 8, F::CooperativeVector),
    constant("gl_ComponentTypeUnsignedInt32NV", 9, F::CooperativeVector),
    constant("gl_ComponentTypeUnsignedInt64NV", 10, F::CooperativeVector),
    constant("gl_ComponentTypeSignedInt8PackedNV", 1000491000, F::CooperativeVector),
    constant("gl_ComponentTypeUnsignedInt8PackedNV", 1000491001, F::CooperativeVector),
    constant("gl_ComponentTypeFloatE4M3NV", 1000491002, F::CooperativeVector),
    constant("gl_ComponentTypeFloatE5M2NV", 1000491003, F::CooperativeVector),

    // Limits. There is no device to query, so these are the values that other offline compilers assume.
    constant("gl_MaxVertexAttribs", 64), constant("gl_MaxVertexUniformVectors", 128),
    constant("gl_MaxVertexUniformComponents", 4096), constant("gl_MaxVertexOutputComponents", 64),
    constant("gl_MaxVaryingComponents", 60), constant("gl_MaxVaryingVectors", 8),
    constant("gl_MaxVertexTextureImageUnits", 32), constant("gl_MaxVertexImageUniforms", 0),
    constant("gl_MaxVertexAtomicCounters", 0), constant("gl_MaxVertexAtomicCounterBuffers", 0),
    constant("gl_MaxTessPatchComponents", 120), constant("gl_MaxPatchVertices", 32),
    constant("gl_MaxTessGenLevel", 64), constant("gl_MaxTessControlInputComponents", 128),
    constant("gl_MaxTessControlOutputComponents", 128), constant("gl_MaxTessControlTextureImageUnits", 16),
    constant("gl_MaxTessControlUniformComponents", 1024), constant("gl_MaxTessControlTotalOutputComponents", 4096),
    constant("gl_MaxTessControlImageUniforms", 0), constant("gl_MaxTessControlAtomicCounters", 0),
    constant("gl_MaxTessControlAtomicCounterBuffers", 0), constant("gl_MaxTessEvaluationInputComponents", 128),
    constant("gl_MaxTessEvaluationOutputComponents", 128), constant("gl_MaxTessEvaluationTextureImageUnits", 16),
    constant("gl_MaxTessEvaluationUniformComponents", 1024), constant("gl_MaxTessEvaluationImageUniforms", 0),
    constant("gl_MaxTessEvaluationAtomicCounters", 0), constant("gl_MaxTessEvaluationAtomicCounterBuffers", 0),
    constant("gl_MaxGeometryInputComponents", 64), constant("gl_MaxGeometryOutputComponents", 128),
    constant("gl_MaxGeometryImageUniforms", 0), constant("gl_MaxGeometryTextureImageUnits", 16),
    constant("gl_MaxGeometryOutputVertices", 256), constant("gl_MaxGeometryTotalOutputComponents", 1024),
    constant("gl_MaxGeometryUniformComponents", 1024), constant("gl_MaxGeometryVaryingComponents", 64),
    constant("gl_MaxGeometryAtomicCounters", 0), constant("gl_MaxGeometryAtomicCounterBuffers", 0),
    constant("gl_MaxFragmentImageUniforms", 8), constant("gl_MaxFragmentInputComponents", 128),
    constant("gl_MaxFragmentUniformVectors", 16), constant("gl_MaxFragmentUniformComponents", 4096),
    constant("gl_MaxFragmentAtomicCounters", 8), constant("gl_MaxFragmentAtomicCounterBuffers", 1),
    constant("gl_MaxDrawBuffers", 32), constant("gl_MaxTextureImageUnits", 32),
    constant("gl_MinProgramTexelOffset", -8), constant("gl_MaxProgramTexelOffset", 7),
    constant("gl_MaxImageUnits", 8), constant("gl_MaxSamples", 4),
    constant("gl_MaxImageSamples", 0), constant("gl_MaxClipDistances", 8),
    constant("gl_MaxCullDistances", 8), constant("gl_MaxViewports", 16),
    constant("gl_MaxComputeImageUniforms", 8), constant("gl_MaxComputeUniformComponents", 1024),
    constant("gl_MaxComputeTextureImageUnits", 16), constant("gl_MaxComputeAtomicCounters", 8),
    constant("gl_MaxComputeAtomicCounterBuffers", 1), constant("gl_MaxCombinedTextureImageUnits", 80),
    constant("gl_MaxCombinedImageUniforms", 8), constant("gl_MaxCombinedImageUnitsAndFragmentOutputs", 8),
    constant("gl_MaxCombinedShaderOutputResources", 8), constant("gl_MaxCombinedAtomicCounters", 8),
    constant("gl_MaxCombinedAtomicCounterBuffers", 1), constant("gl_MaxCombinedClipAndCullDistances", 8),
    constant("gl_MaxAtomicCounterBindings", 1), constant("gl_MaxAtomicCounterBufferSize", 16384),
    constant("gl_MaxTransformFeedbackBuffers", 4), constant("gl_MaxTransformFeedbackInterleavedComponents", 64),
    constant("gl_MaxInputAttachments", 1), constant("gl_MaxVertexOutputVectors", 16),
    constant("gl_MaxFragmentInputVectors", 15), constant("gl_MaxTextureUnits", 32),
    constant("gl_MaxTextureCoords", 32), constant("gl_MaxClipPlanes", 6),
    constant("gl_MaxVaryingFloats", 64),
    constant3("gl_MaxComputeWorkGroupCount", {65535, 65535, 65535}, F::ComputeStage),
    constant3("gl_MaxComputeWorkGroupSize", {1024, 1024, 64}, F::ComputeStage),
};
// clang-format on

// Each entry is a prefix.
// clang-format off
constexpr std::string_view kFixedFunctionNames[] = {
    "gl_Normal", "gl_Color", "gl_SecondaryColor", "gl_MultiTexCoord", "gl_Fog", "gl_TexCoord",
    "gl_ClipVertex", "gl_ClipPlane", "gl_FrontColor", "gl_BackColor", "gl_FrontSecondaryColor", "gl_BackSecondaryColor",
    "gl_ModelView", "gl_ProjectionMatrix", "gl_TextureMatrix", "gl_TextureEnvColor", "gl_EyePlane", "gl_ObjectPlane",
    "gl_FrontMaterial", "gl_BackMaterial", "gl_Light", "gl_FrontLight", "gl_BackLight", "gl_DepthRange",
    "gl_NumSamples", "gl_BoundingBox", "ftransform",
};
// clang-format on

constexpr size_t kBlockRowCount = [] {
    size_t count = std::size(kRows);
    while (kRows[count - 1].group == MemberGroup::None) --count;
    return count;
}();

}  // namespace

uint16_t findBuiltInRow(std::string_view name) {
    const auto* row = std::ranges::find(kRows, name, &BuiltInRow::name);
    return row == std::end(kRows) ? kNoRow : static_cast<uint16_t>(row - kRows);
}

bool isFixedFunctionName(std::string_view name) {
    if (name == "gl_Point" || name == "gl_Vertex") return true;
    return std::ranges::any_of(kFixedFunctionNames, [&](std::string_view start) { return name.starts_with(start); });
}

std::span<const BuiltInRow> getBuiltInRows() { return kRows; }

std::span<const BuiltInRow> getBuiltInBlockRows() { return getBuiltInRows().first(kBlockRowCount); }

}  // namespace shadercook::glsl
