// NVIDIA's ray tracing extensions: hit objects and reordering, motion blur, clusters, swept spheres and micromaps.
#include "builtins/ray_tracing.h"

namespace shadercook::builtins {
namespace {

using namespace spv;
using enum Feature;

constexpr HitObjectBuiltinFactory kReorder{ReorderNv};
constexpr HitObjectBuiltinFactory kMotion{MotionBlurNv};
constexpr HitObjectBuiltinFactory kClusters{ClustersNv};
constexpr HitObjectBuiltinFactory kSpheres{SweptSpheresNv};
constexpr uint32_t kAttributes = StorageClassHitObjectAttributeNV;

constexpr Builtin kVendorRayBuiltins[] = {
    kReorder.makeOperation("hitObjectTraceRayNV",
                           "void(nvhit, accel, uint, uint, uint, uint, uint, float3, float, float3, float, const int)",
                           {expandPayloadCall, OpHitObjectTraceRayNV, kPayload}),
    kReorder.makeOperation(
        "hitObjectRecordHitNV",
        "void(nvhit, accel, int, int, int, uint, uint, uint, float3, float, float3, float, const int)",
        {expandPayloadCall, OpHitObjectRecordHitNV, kAttributes}),
    kReorder.makeOperation("hitObjectRecordHitWithIndexNV",
                           "void(nvhit, accel, int, int, int, uint, uint, float3, float, float3, float, const int)",
                           {expandPayloadCall, OpHitObjectRecordHitWithIndexNV, kAttributes}),
    kReorder.makeOperation("hitObjectRecordMissNV", "void(nvhit, uint, float3, float, float3, float)",
                           {expandToSideEffect, OpHitObjectRecordMissNV}),
    kMotion.makeOperation(
        "hitObjectTraceRayMotionNV",
        "void(nvhit, accel, uint, uint, uint, uint, uint, float3, float, float3, float, float, const int)",
        {expandPayloadCall, OpHitObjectTraceRayMotionNV, kPayload}),
    kMotion.makeOperation(
        "hitObjectRecordHitMotionNV",
        "void(nvhit, accel, int, int, int, uint, uint, uint, float3, float, float3, float, float, const int)",
        {expandPayloadCall, OpHitObjectRecordHitMotionNV, kAttributes}),
    kMotion.makeOperation(
        "hitObjectRecordHitWithIndexMotionNV",
        "void(nvhit, accel, int, int, int, uint, uint, float3, float, float3, float, float, const int)",
        {expandPayloadCall, OpHitObjectRecordHitWithIndexMotionNV, kAttributes}),
    kMotion.makeOperation("hitObjectRecordMissMotionNV", "void(nvhit, uint, float3, float, float3, float, float)",
                          {expandToSideEffect, OpHitObjectRecordMissMotionNV}),
    kMotion.makeOperation("traceRayMotionNV",
                          "void(accel, uint, uint, uint, uint, uint, float3, float, float3, float, float, const int)",
                          {expandPayloadCall, OpTraceRayMotionNV, kPayload}),
    kReorder.makeOperation("hitObjectRecordEmptyNV", "void(nvhit)", {expandToSideEffect, OpHitObjectRecordEmptyNV}),
    kReorder.makeOperation("hitObjectExecuteShaderNV", "void(nvhit, const int)",
                           {expandPayloadCall, OpHitObjectExecuteShaderNV, kPayload}),
    kReorder.makeOperation("hitObjectGetAttributesNV", "void(nvhit, const int)",
                           {expandPayloadCall, OpHitObjectGetAttributesNV, kAttributes}),
    kReorder.makeReorder("reorderThreadNV", "void(nvhit | uint, uint)",
                         {expandToSideEffect, OpReorderThreadWithHitObjectNV}),
    kReorder.makeReorder("reorderThreadNV", "void(uint, uint)", {expandToSideEffect, OpReorderThreadWithHintNV}),

    kReorder.makeHitObjectGetter("hitObjectIsEmptyNV", "bool(nvhit)", OpHitObjectIsEmptyNV),
    kReorder.makeHitObjectGetter("hitObjectIsMissNV", "bool(nvhit)", OpHitObjectIsMissNV),
    kReorder.makeHitObjectGetter("hitObjectIsHitNV", "bool(nvhit)", OpHitObjectIsHitNV),
    kReorder.makeHitObjectGetter("hitObjectGetRayTMinNV", "float(nvhit)", OpHitObjectGetRayTMinNV),
    kReorder.makeHitObjectGetter("hitObjectGetRayTMaxNV", "float(nvhit)", OpHitObjectGetRayTMaxNV),
    kReorder.makeHitObjectGetter("hitObjectGetCurrentTimeNV", "float(nvhit)", OpHitObjectGetCurrentTimeNV),
    kReorder.makeHitObjectGetter("hitObjectGetObjectRayOriginNV", "float3(nvhit)", OpHitObjectGetObjectRayOriginNV),
    kReorder.makeHitObjectGetter("hitObjectGetObjectRayDirectionNV", "float3(nvhit)",
                                 OpHitObjectGetObjectRayDirectionNV),
    kReorder.makeHitObjectGetter("hitObjectGetWorldRayOriginNV", "float3(nvhit)", OpHitObjectGetWorldRayOriginNV),
    kReorder.makeHitObjectGetter("hitObjectGetWorldRayDirectionNV", "float3(nvhit)", OpHitObjectGetWorldRayDirectionNV),
    kReorder.makeHitObjectGetter("hitObjectGetObjectToWorldNV", "float4x3(nvhit)", OpHitObjectGetObjectToWorldNV),
    kReorder.makeHitObjectGetter("hitObjectGetWorldToObjectNV", "float4x3(nvhit)", OpHitObjectGetWorldToObjectNV),
    kReorder.makeHitObjectGetter("hitObjectGetInstanceCustomIndexNV", "int(nvhit)",
                                 OpHitObjectGetInstanceCustomIndexNV),
    kReorder.makeHitObjectGetter("hitObjectGetInstanceIdNV", "int(nvhit)", OpHitObjectGetInstanceIdNV),
    kReorder.makeHitObjectGetter("hitObjectGetGeometryIndexNV", "int(nvhit)", OpHitObjectGetGeometryIndexNV),
    kReorder.makeHitObjectGetter("hitObjectGetPrimitiveIndexNV", "int(nvhit)", OpHitObjectGetPrimitiveIndexNV),
    kReorder.makeHitObjectGetter("hitObjectGetHitKindNV", "uint(nvhit)", OpHitObjectGetHitKindNV),
    kReorder.makeHitObjectGetter("hitObjectGetShaderBindingTableRecordIndexNV", "uint(nvhit)",
                                 OpHitObjectGetShaderBindingTableRecordIndexNV),
    kReorder.makeHitObjectGetter("hitObjectGetShaderRecordBufferHandleNV", "uint2(nvhit)",
                                 OpHitObjectGetShaderRecordBufferHandleNV),

    kClusters.makeHitObjectGetter("hitObjectGetClusterIdNV", "int(nvhit)", newspv::OpHitObjectGetClusterIdNV),
    kClusters.makeRayQueryGetter("rayQueryGetIntersectionClusterIdNV", "int(query, const bool)",
                                 newspv::OpRayQueryGetIntersectionClusterIdNV),
    kSpheres.makeHitObjectGetter("hitObjectIsSphereHitNV", "bool(nvhit)", newspv::OpHitObjectIsSphereHitNV),
    kSpheres.makeRayQueryGetter("rayQueryIsSphereHitNV", "bool(query, const bool)", newspv::OpRayQueryIsSphereHitNV),
    kSpheres.makeHitObjectGetter("hitObjectGetSpherePositionNV", "float3(nvhit)",
                                 newspv::OpHitObjectGetSpherePositionNV),
    kSpheres.makeRayQueryGetter("rayQueryGetIntersectionSpherePositionNV", "float3(query, const bool)",
                                newspv::OpRayQueryGetIntersectionSpherePositionNV),
    kSpheres.makeHitObjectGetter("hitObjectGetSphereRadiusNV", "float(nvhit)", newspv::OpHitObjectGetSphereRadiusNV),
    kSpheres.makeRayQueryGetter("rayQueryGetIntersectionSphereRadiusNV", "float(query, const bool)",
                                newspv::OpRayQueryGetIntersectionSphereRadiusNV),
    kSpheres.makeHitObjectGetter("hitObjectIsLSSHitNV", "bool(nvhit)", newspv::OpHitObjectIsLSSHitNV),
    kSpheres.makeRayQueryGetter("rayQueryIsLSSHitNV", "bool(query, const bool)", newspv::OpRayQueryIsLSSHitNV),
    kSpheres.makeHitObjectGetter("hitObjectGetLSSPositionsNV", buildArrayQuerySignature<kHitObjectNv, 3, 2>,
                                 newspv::OpHitObjectGetLSSPositionsNV),
    kSpheres.makeRayQueryGetter("rayQueryGetIntersectionLSSPositionsNV", buildArrayQuerySignature<kRayQuery, 3, 2>,
                                newspv::OpRayQueryGetIntersectionLSSPositionsNV),
    kSpheres.makeHitObjectGetter("hitObjectGetLSSRadiiNV", buildArrayQuerySignature<kHitObjectNv, 1, 2>,
                                 newspv::OpHitObjectGetLSSRadiiNV),
    kSpheres.makeRayQueryGetter("rayQueryGetIntersectionLSSRadiiNV", buildArrayQuerySignature<kRayQuery, 1, 2>,
                                newspv::OpRayQueryGetIntersectionLSSRadiiNV),
    kSpheres.makeRayQueryGetter("rayQueryGetIntersectionLSSHitValueNV", "float(query, const bool)",
                                newspv::OpRayQueryGetIntersectionLSSHitValueNV),

    {"fetchMicroTriangleVertexPositionNV",
     "",
     "float3(accel, int, int, int, int2)",
     newspv::OpFetchMicroTriangleVertexPositionNV,
     MicromapNv,
     {Stage::Compute, Stage::Mesh, Stage::RayGeneration}},
    {"fetchMicroTriangleVertexBarycentricNV",
     "",
     "float2(accel, int, int, int, int2)",
     newspv::OpFetchMicroTriangleVertexBarycentricNV,
     MicromapNv,
     {Stage::Compute, Stage::Mesh, Stage::RayGeneration}},
};

}  // namespace

BuiltinTable getVendorRayBuiltins() { return kVendorRayBuiltins; }

}  // namespace shadercook::builtins
