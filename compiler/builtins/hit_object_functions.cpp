// The built-ins of GL_EXT_shader_invocation_reorder.
#include "builtins/ray_tracing.h"

namespace shadercook::builtins {
namespace {

using namespace newspv;

constexpr uint32_t kAttributes = StorageClassHitObjectAttributeEXT;

// GLSL has the hint and its bit count before the payload, and SPIR-V after it.
Expr* expandReorderWithHint(const BuiltinCall& call) {
    return expandWithPayloadVariable(call, call.arguments.size() - 3, call.arguments.size() - 1);
}

Expr* expandRecordFromQuery(const BuiltinCall& call) { return expandWithPayloadVariable(call, 3, 3); }

constexpr HitObjectBuiltinFactory kExt{Feature::Reorder};
constexpr Prototype kTrace{"void(hit, accel, uint, uint, uint, uint, uint, float3, float, float3, float, const int)"};

constexpr Builtin kHitObjectBuiltins[] = {
    kExt.makeOperation("hitObjectTraceRayEXT", kTrace, {expandPayloadCall, OpHitObjectTraceRayEXT, kPayload}),
    kExt.makeOperation("hitObjectTraceRayMotionEXT",
                       "void(hit, accel, uint, uint, uint, uint, uint, float3, float, float3, float, float, const int)",
                       {expandPayloadCall, OpHitObjectTraceRayMotionEXT, kPayload}),
    kExt.makeOperation("hitObjectRecordFromQueryEXT", "void(hit, query, uint, const int | uint)",
                       {expandRecordFromQuery, OpHitObjectRecordFromQueryEXT, kAttributes}),
    kExt.makeOperation("hitObjectRecordMissEXT", "void(hit, uint, uint, float3, float, float3, float)",
                       {expandToSideEffect, OpHitObjectRecordMissEXT}),
    kExt.makeOperation("hitObjectRecordMissMotionEXT", "void(hit, uint, uint, float3, float, float3, float, float)",
                       {expandToSideEffect, OpHitObjectRecordMissMotionEXT}),
    kExt.makeOperation("hitObjectRecordEmptyEXT", "void(hit)", {expandToSideEffect, OpHitObjectRecordEmptyEXT}),
    kExt.makeOperation("hitObjectExecuteShaderEXT", "void(hit, const int)",
                       {expandPayloadCall, OpHitObjectExecuteShaderEXT, kPayload}),
    kExt.makeOperation("hitObjectGetAttributesEXT", "void(hit, const int)",
                       {expandPayloadCall, OpHitObjectGetAttributesEXT, kAttributes}),
    kExt.makeOperation("hitObjectSetShaderBindingTableRecordIndexEXT", "void(hit, uint)",
                       {expandToSideEffect, OpHitObjectSetShaderBindingTableRecordIndexEXT}),

    kExt.makeReorder("reorderThreadEXT", "void(hit | uint, uint)",
                     {expandToSideEffect, OpReorderThreadWithHitObjectEXT}),
    kExt.makeReorder("reorderThreadEXT", "void(uint, uint)", {expandToSideEffect, OpReorderThreadWithHintEXT}),
    kExt.makeReorder("hitObjectReorderExecuteEXT", "void(hit, const int)",
                     {expandPayloadCall, OpHitObjectReorderExecuteShaderEXT, kPayload}),
    kExt.makeReorder("hitObjectReorderExecuteEXT", "void(hit, uint, uint, const int)",
                     {expandReorderWithHint, OpHitObjectReorderExecuteShaderEXT, kPayload}),
    kExt.makeReorder("hitObjectTraceReorderExecuteEXT", kTrace,
                     {expandPayloadCall, OpHitObjectTraceReorderExecuteEXT, kPayload}),
    kExt.makeReorder(
        "hitObjectTraceReorderExecuteEXT",
        "void(hit, accel, uint, uint, uint, uint, uint, float3, float, float3, float, uint, uint, const int)",
        {expandReorderWithHint, OpHitObjectTraceReorderExecuteEXT, kPayload}),
    kExt.makeReorder("hitObjectTraceMotionReorderExecuteEXT",
                     "void(hit, accel, uint, uint, uint, uint, uint, float3, float, float3, float, float, const int)",
                     {expandPayloadCall, OpHitObjectTraceMotionReorderExecuteEXT, kPayload}),
    kExt.makeReorder(
        "hitObjectTraceMotionReorderExecuteEXT",
        "void(hit, accel, uint, uint, uint, uint, uint, float3, float, float3, float, float, uint, uint, const int)",
        {expandReorderWithHint, OpHitObjectTraceMotionReorderExecuteEXT, kPayload}),

    kExt.makeHitObjectGetter("hitObjectIsEmptyEXT", "bool(hit)", OpHitObjectIsEmptyEXT),
    kExt.makeHitObjectGetter("hitObjectIsMissEXT", "bool(hit)", OpHitObjectIsMissEXT),
    kExt.makeHitObjectGetter("hitObjectIsHitEXT", "bool(hit)", OpHitObjectIsHitEXT),
    kExt.makeHitObjectGetter("hitObjectGetRayTMinEXT", "float(hit)", OpHitObjectGetRayTMinEXT),
    kExt.makeHitObjectGetter("hitObjectGetRayTMaxEXT", "float(hit)", OpHitObjectGetRayTMaxEXT),
    kExt.makeHitObjectGetter("hitObjectGetRayFlagsEXT", "uint(hit)", OpHitObjectGetRayFlagsEXT),
    kExt.makeHitObjectGetter("hitObjectGetCurrentTimeEXT", "float(hit)", OpHitObjectGetCurrentTimeEXT),
    kExt.makeHitObjectGetter("hitObjectGetObjectRayOriginEXT", "float3(hit)", OpHitObjectGetObjectRayOriginEXT),
    kExt.makeHitObjectGetter("hitObjectGetObjectRayDirectionEXT", "float3(hit)", OpHitObjectGetObjectRayDirectionEXT),
    kExt.makeHitObjectGetter("hitObjectGetWorldRayOriginEXT", "float3(hit)", OpHitObjectGetWorldRayOriginEXT),
    kExt.makeHitObjectGetter("hitObjectGetWorldRayDirectionEXT", "float3(hit)", OpHitObjectGetWorldRayDirectionEXT),
    kExt.makeHitObjectGetter("hitObjectGetObjectToWorldEXT", "float4x3(hit)", OpHitObjectGetObjectToWorldEXT),
    kExt.makeHitObjectGetter("hitObjectGetWorldToObjectEXT", "float4x3(hit)", OpHitObjectGetWorldToObjectEXT),
    kExt.makeHitObjectGetter("hitObjectGetInstanceCustomIndexEXT", "int(hit)", OpHitObjectGetInstanceCustomIndexEXT),
    kExt.makeHitObjectGetter("hitObjectGetInstanceIdEXT", "int(hit)", OpHitObjectGetInstanceIdEXT),
    kExt.makeHitObjectGetter("hitObjectGetGeometryIndexEXT", "int(hit)", OpHitObjectGetGeometryIndexEXT),
    kExt.makeHitObjectGetter("hitObjectGetPrimitiveIndexEXT", "int(hit)", OpHitObjectGetPrimitiveIndexEXT),
    kExt.makeHitObjectGetter("hitObjectGetHitKindEXT", "uint(hit)", OpHitObjectGetHitKindEXT),
    kExt.makeHitObjectGetter("hitObjectGetShaderBindingTableRecordIndexEXT", "uint(hit)",
                             OpHitObjectGetShaderBindingTableRecordIndexEXT),
    kExt.makeHitObjectGetter("hitObjectGetShaderRecordBufferHandleEXT", "uint2(hit)",
                             OpHitObjectGetShaderRecordBufferHandleEXT),
    kExt.makeHitObjectGetter("hitObjectGetIntersectionTriangleVertexPositionsEXT",
                             buildArrayQuerySignature<kHitObject, 3, 3>,
                             OpHitObjectGetIntersectionTriangleVertexPositionsEXT),
};

}  // namespace

BuiltinTable getHitObjectBuiltins() { return kHitObjectBuiltins; }

}  // namespace shadercook::builtins
