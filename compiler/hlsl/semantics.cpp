#include "hlsl/semantics.h"

#include "hlsl/keywords.h"

namespace shadercook::hlsl {

namespace {

using namespace spv;
using enum Stage;

constexpr Type kUint3 = Type::makeVector(Scalar::U32, 3);
constexpr Type kFloat3 = Type::makeVector(Scalar::F32, 3);
constexpr Stages kAfterVertex{TessControl, TessEvaluation, Geometry};
constexpr Stages kBeforeFragment = kVertexProcessingStages | Mesh;
constexpr Stages kLastBeforeFragment{Vertex, TessEvaluation, Geometry, Mesh};
constexpr Stages kReadsVertices = kAfterVertex | Fragment;

// clang-format off
constexpr SystemValue kSystemValues[] = {
    {"SV_Position", BuiltInPosition, Type::makeVector(Scalar::F32, 4), kReadsVertices, kBeforeFragment, true},
    {"SV_ClipDistance", BuiltInClipDistance, kFloat, kReadsVertices, kBeforeFragment, true, kUnset},
    {"SV_CullDistance", BuiltInCullDistance, kFloat, kReadsVertices, kBeforeFragment, true, kUnset},
    {"SV_VertexID", BuiltInVertexIndex, kUint, Vertex},
    {"SV_InstanceID", BuiltInInstanceIndex, kUint, Vertex, {}, true},
    {"SV_StartVertexLocation", BuiltInBaseVertex, kInt, Vertex},
    {"SV_StartInstanceLocation", BuiltInBaseInstance, kInt, Vertex},
    {"SV_Depth", BuiltInFragDepth, kFloat, {}, Fragment},
    {"SV_DepthGreaterEqual", BuiltInFragDepth, kFloat, {}, Fragment, false, 0, ExecutionModeDepthGreater},
    {"SV_DepthLessEqual", BuiltInFragDepth, kFloat, {}, Fragment, false, 0, ExecutionModeDepthLess},
    {"SV_StencilRef", BuiltInFragStencilRefEXT, kUint, {}, Fragment},
    {"SV_IsFrontFace", BuiltInFrontFacing, kBool, Fragment, {}, true},
    {"SV_SampleIndex", BuiltInSampleId, kUint, Fragment},
    {"SV_Coverage", BuiltInSampleMask, kUint, Fragment, Fragment, false, 1},
    {"SV_InnerCoverage", BuiltInFullyCoveredEXT, kBool, Fragment},
    {"SV_Barycentrics", BuiltInBaryCoordKHR, kFloat3, Fragment},
    {"SV_ShadingRate", BuiltInShadingRateKHR, kUint, Fragment, {Vertex, Geometry, Mesh}, true},
    {"SV_DispatchThreadID", BuiltInGlobalInvocationId, kUint3, kWorkgroupStages},
    {"SV_GroupID", BuiltInWorkgroupId, kUint3, kWorkgroupStages},
    {"SV_GroupThreadID", BuiltInLocalInvocationId, kUint3, kWorkgroupStages},
    {"SV_GroupIndex", BuiltInLocalInvocationIndex, kUint, kWorkgroupStages},
    {"SV_OutputControlPointID", BuiltInInvocationId, kUint, TessControl},
    {"SV_GSInstanceID", BuiltInInvocationId, kUint, Geometry},
    {"SV_DomainLocation", BuiltInTessCoord, kFloat3, TessEvaluation},
    {"SV_TessFactor", BuiltInTessLevelOuter, kFloat, TessEvaluation, TessControl, false, 4},
    {"SV_InsideTessFactor", BuiltInTessLevelInner, kFloat, TessEvaluation, TessControl, false, 2},
    {"SV_PrimitiveID", BuiltInPrimitiveId, kUint, kReadsVertices, {Geometry, Mesh}, true},
    {"SV_RenderTargetArrayIndex", BuiltInLayer, kUint, Fragment, kLastBeforeFragment, true},
    {"SV_ViewportArrayIndex", BuiltInViewportIndex, kUint, Fragment, kLastBeforeFragment, true},
    {"SV_ViewID", BuiltInViewIndex, kUint, kBeforeFragment | Fragment},
    {"SV_CullPrimitive", BuiltInCullPrimitiveEXT, kBool, {}, Mesh},
};

constexpr SystemValue kVulkanBuiltIns[] = {
    {"PointSize", BuiltInPointSize, kFloat, kAfterVertex, kBeforeFragment},
    {"HelperInvocation", BuiltInHelperInvocation, kBool, Fragment},
    {"BaseVertex", BuiltInBaseVertex, kInt, Vertex},
    {"BaseInstance", BuiltInBaseInstance, kInt, Vertex},
    {"DrawIndex", BuiltInDrawIndex, kInt, {Vertex, Task, Mesh}},
    {"ViewportMaskNV", BuiltInViewportMaskNV, kInt, {}, Mesh, false, 1},
    {"DeviceIndex", BuiltInDeviceIndex, kInt, kAllStages},
};
// clang-format on

}  // namespace

const SystemValue* findSystemValue(std::string_view semantic) {
    return findByNameIgnoringCase(kSystemValues, semantic);
}

const SystemValue* findVulkanBuiltIn(std::string_view name) { return findByNameIgnoringCase(kVulkanBuiltIns, name); }

spv::BuiltIn getBuiltIn(const SystemValue& value, Stage stage, bool isInput, QualifierFlags qualifiers) {
    if (value.builtIn == BuiltInPosition && stage == Fragment) return BuiltInFragCoord;
    if (value.builtIn == BuiltInShadingRateKHR && !isInput) return BuiltInPrimitiveShadingRateKHR;
    if (value.builtIn == BuiltInBaryCoordKHR && qualifiers.has(Qualifier::NoPerspective))
        return BuiltInBaryCoordNoPerspKHR;
    return value.builtIn;
}

bool isPerVertex(spv::BuiltIn builtIn) { return builtIn <= BuiltInCullDistance; }

}  // namespace shadercook::hlsl
