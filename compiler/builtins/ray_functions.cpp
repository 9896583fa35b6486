// Built-ins for the ray tracing stages and for ray queries.
#include <algorithm>
#include "builtins/nv_stages.h"
#include "builtins/ray_tracing.h"

namespace shadercook::builtins {
namespace {

using namespace spv;

constexpr Type kFloat3 = Type::makeVector(Scalar::F32, 3);
constexpr Type kTransform = Type::makeMatrix(Scalar::F32, 4, 3);

// HLSL's float3x4 is the transpose of the matrix that SPIR-V returns.
Expr* transposeToResultType(const BuiltinCall& call, Expr* value) {
    return value->type == call.result ? value : call.build.transpose(value);
}

Expr* expandTransformRead(const BuiltinCall& call) {
    return transposeToResultType(call, getBuiltInVariable(call, static_cast<BuiltIn>(call.data()), kTransform));
}

// Appends the arguments, replacing the RayDesc at `rayIndex` with its members. Returns false after reporting an error.
bool appendRayDescOperands(const BuiltinCall& call, size_t rayIndex, OperandList& operands) {
    constexpr Type kMembers[] = {kFloat3, kFloat, kFloat3, kFloat};
    const TypeTable& types = call.context().types;
    Expr* ray = call.evaluateOnce(rayIndex);
    operands.append(call.arguments.subspan(1, rayIndex - 1));
    for (uint32_t i = 0; i < std::size(kMembers); ++i) {
        if (!ray->type.isStruct() || types.getElementCount(ray->type) != std::size(kMembers) ||
            types.getElementType(ray->type, i) != kMembers[i]) {
            call.reportError(call[rayIndex]->range, formatText("requires an argument of type 'RayDesc', got '{}'",
                                                               call.context().getTypeName(ray->type)));
            return false;
        }
        operands.push(call.build.createMember(ray, i));
    }
    return true;
}

// ---- Shader calls. The lowering's `data` is the payload's storage class.

// Returns the built-in's opcode, or its SPV_NV_ray_tracing counterpart if the options select that extension.
Opcode selectRayOpcode(const BuiltinCall& call) {
    constexpr std::pair<Op, Op> kNvOpcodes[] = {{OpTraceRayKHR, OpTraceNV},
                                                {OpExecuteCallableKHR, OpExecuteCallableNV},
                                                {OpIgnoreIntersectionKHR, OpIgnoreIntersectionNV},
                                                {OpTerminateRayKHR, OpTerminateRayNV}};
    for (const auto& [newer, older] : kNvOpcodes) {
        if (newer == call.getOpcode() && usesNvRayTracing(call.getOptions())) return static_cast<Opcode>(older);
    }
    return call.getOpcode();
}

// SPV_NV_ray_tracing identifies a payload by its location.
Expr* buildPayloadOperand(const BuiltinCall& call, Variable& payload) {
    if (!usesNvRayTracing(call.getOptions())) return call.build.createAddressOf(call.build.createVariableRef(&payload));
    if (payload.qualifiers.location == kUnset) {
        payload.qualifiers.location =
            static_cast<uint32_t>(std::ranges::count(call.unit.globals, payload.storage, &Variable::storage) - 1);
    }
    return call.build.createUint(payload.qualifiers.location);
}

bool isValidPayloadType(const BuiltinCall& call, const Expr* value) {
    return value->type.isStruct() && !call.context().types.containsHandles(value->type);
}

// HLSL's last argument is the payload, which is copied in and out.
Expr* expandHlslPayloadCall(const BuiltinCall& call) {
    constexpr size_t kRayIndex = 6;
    Builder& build = call.build;
    Expr* payload = call.arguments.back();
    if (!isValidPayloadType(call, payload))
        return call.reportError(payload->range,
                                formatText("requires a payload that is a struct without resources, got '{}'",
                                           call.context().getTypeName(payload->type)));
    OperandList operands({call[0]});
    if (call.arguments.size() > kRayIndex && !appendRayDescOperands(call, kRayIndex, operands))
        return build.createError();
    Variable* variable = getOrCreateGlobal(call, static_cast<StorageClass>(call.data()), payload->type, "payload");
    Expr* shared = build.createVariableRef(variable);
    operands.push(buildPayloadOperand(call, *variable));
    return build.createVoidSequence({build.createAssign(shared, payload),
                                     build.createSideEffect(selectRayOpcode(call), kVoid, operands),
                                     build.createAssign(payload, shared)});
}

Expr* expandAnyHitTerminator(const BuiltinCall& call) {
    return call.build.createSideEffect(selectRayOpcode(call), kVoid, {});
}

Expr* expandReportHit(const BuiltinCall& call) {
    Builder& build = call.build;
    if (!isValidPayloadType(call, call[2]))
        return call.reportError(call[2]->range,
                                formatText("requires attributes that are a struct without resources, got '{}'",
                                           call.context().getTypeName(call[2]->type)));
    Expr* attributes =
        build.createVariableRef(getOrCreateGlobal(call, StorageClassHitAttributeKHR, call[2]->type, "attributes"));
    return build.createSequence({build.createAssign(attributes, call[2]),
                                 build.createSideEffect(OpReportIntersectionKHR, kBool, {call[0], call[1]})});
}

// ---- Ray queries

// The `data` of a method whose name selects the intersection
constexpr uint32_t kCandidate = 1;
constexpr uint32_t kCommitted = 2;

Expr* expandRayQueryInstruction(const BuiltinCall& call) {
    Builder& build = call.build;
    OperandList operands({build.createAddressOf(call[0])});
    operands.append(call.arguments.subspan(1));
    if (call.data() != 0) operands.push(build.createUint(call.data() == kCommitted ? 1 : 0));
    return transposeToResultType(
        call, build.createSideEffect(call.getOpcode(), call.result.isMatrix() ? kTransform : call.result, operands));
}

Expr* expandTraceRayInline(const BuiltinCall& call) {
    OperandList operands({call.build.createAddressOf(call[0])});
    return appendRayDescOperands(call, 4, operands)
               ? call.build.createSideEffect(OpRayQueryInitializeKHR, kVoid, operands)
               : call.build.createError();
}

using enum Stage;
using enum Feature;

constexpr Stages kCallingStages = kTracingStages | Callable;
constexpr Stages kTracedStages = kHitStages | Miss;

constexpr Builtin makeInputGetter(std::string_view name, const Prototype& prototype, BuiltIn builtIn, Stages stages) {
    return {"",        name,
            prototype, {prototype.result.getType().isMatrix() ? expandTransformRead : expandInputRead, {}, builtIn},
            Always,    stages};
}

constexpr Builtin makeIntersectionGetter(std::string_view name, const Prototype& prototype, Op opcode) {
    return {name, "", prototype, {expandIntersectionQuery, opcode}, RayQuery};
}

constexpr Prototype kTrace{"void(accel, uint, uint, uint, uint, uint, float3, float, float3, float, const int)"};
constexpr Prototype kIntIntersectionGetter{"highp int(query, const bool)"};
constexpr Prototype kUintIntersectionGetter{"highp uint(query, const bool)"};
constexpr Prototype kVectorIntersectionGetter{"highp float3(query, const bool)"};
constexpr Prototype kTransformIntersectionGetter{"highp float4x3(query, const bool)"};
constexpr Op kRecordOffset = OpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR;

constexpr Builtin kRayBuiltins[] = {
    {"traceRayEXT",
     "",
     kTrace,
     {expandPayloadCall, OpTraceRayKHR, StorageClassRayPayloadKHR},
     RayTracing,
     kTracingStages},
    {"",
     "TraceRay",
     "void(accel, uint, uint, uint, uint, uint, any, inout any)",
     {expandHlslPayloadCall, OpTraceRayKHR, StorageClassRayPayloadKHR},
     Always,
     kTracingStages},
    {"executeCallableEXT",
     "",
     "void(uint, const int)",
     {expandPayloadCall, OpExecuteCallableKHR, StorageClassCallableDataKHR},
     RayTracing,
     kCallingStages},
    {"",
     "CallShader",
     "void(uint, inout any)",
     {expandHlslPayloadCall, OpExecuteCallableKHR, StorageClassCallableDataKHR},
     Always,
     kCallingStages},
    {"reportIntersectionEXT",
     "",
     "bool(float, uint)",
     {expandToSideEffect, OpReportIntersectionKHR},
     RayTracing,
     Intersection},
    {"", "ReportHit", "bool(float, uint, any)", expandReportHit, Always, Intersection},
    {"", "IgnoreHit", "void()", {expandAnyHitTerminator, OpIgnoreIntersectionKHR}, Always, AnyHit},
    {"", "AcceptHitAndEndSearch", "void()", {expandAnyHitTerminator, OpTerminateRayKHR}, Always, AnyHit},

    {"traceNV", "", kTrace, {expandToSideEffect, OpTraceNV}, RayTracingNv, kTracingStages},
    {"executeCallableNV",
     "",
     "void(uint, const int)",
     {expandToSideEffect, OpExecuteCallableNV},
     RayTracingNv,
     kCallingStages},
    {"reportIntersectionNV",
     "",
     "bool(float, uint)",
     {expandToSideEffect, OpReportIntersectionNV},
     RayTracingNv,
     Intersection},
    {"ignoreIntersectionNV", "", "void()", {expandToSideEffect, OpIgnoreIntersectionNV}, RayTracingNv, AnyHit},
    {"terminateRayNV", "", "void()", {expandToSideEffect, OpTerminateRayNV}, RayTracingNv, AnyHit},

    makeInputGetter("DispatchRaysIndex", "uint3()", BuiltInLaunchIdKHR, kRayStages),
    makeInputGetter("DispatchRaysDimensions", "uint3()", BuiltInLaunchSizeKHR, kRayStages),
    makeInputGetter("WorldRayOrigin", "float3()", BuiltInWorldRayOriginKHR, kTracedStages),
    makeInputGetter("WorldRayDirection", "float3()", BuiltInWorldRayDirectionKHR, kTracedStages),
    makeInputGetter("RayTMin", "float()", BuiltInRayTminKHR, kTracedStages),
    makeInputGetter("RayTCurrent", "float()", BuiltInRayTmaxKHR, kTracedStages),
    makeInputGetter("RayFlags", "uint()", BuiltInIncomingRayFlagsKHR, kTracedStages),
    makeInputGetter("InstanceIndex", "uint()", BuiltInInstanceId, kHitStages),
    makeInputGetter("InstanceID", "uint()", BuiltInInstanceCustomIndexKHR, kHitStages),
    makeInputGetter("GeometryIndex", "uint()", BuiltInRayGeometryIndexKHR, kHitStages),
    makeInputGetter("PrimitiveIndex", "uint()", BuiltInPrimitiveId, kHitStages),
    makeInputGetter("ObjectRayOrigin", "float3()", BuiltInObjectRayOriginKHR, kHitStages),
    makeInputGetter("ObjectRayDirection", "float3()", BuiltInObjectRayDirectionKHR, kHitStages),
    makeInputGetter("ObjectToWorld", "float3x4()", BuiltInObjectToWorldKHR, kHitStages),
    makeInputGetter("ObjectToWorld3x4", "float3x4()", BuiltInObjectToWorldKHR, kHitStages),
    makeInputGetter("ObjectToWorld4x3", "float4x3()", BuiltInObjectToWorldKHR, kHitStages),
    makeInputGetter("WorldToObject", "float3x4()", BuiltInWorldToObjectKHR, kHitStages),
    makeInputGetter("WorldToObject3x4", "float3x4()", BuiltInWorldToObjectKHR, kHitStages),
    makeInputGetter("WorldToObject4x3", "float4x3()", BuiltInWorldToObjectKHR, kHitStages),
    makeInputGetter("HitKind", "uint()", BuiltInHitKindKHR, {AnyHit, ClosestHit}),

    {"rayQueryInitializeEXT",
     "",
     "void(query, accel, uint, uint, float3, float, float3, float)",
     {expandRayQueryInstruction, OpRayQueryInitializeKHR},
     RayQuery},
    {"rayQueryProceedEXT", "", "bool(query)", {expandRayQueryInstruction, OpRayQueryProceedKHR}, RayQuery},
    {"rayQueryTerminateEXT", "", "void(query)", {expandRayQueryInstruction, OpRayQueryTerminateKHR}, RayQuery},
    {"rayQueryGenerateIntersectionEXT",
     "",
     "void(query, float)",
     {expandRayQueryInstruction, OpRayQueryGenerateIntersectionKHR},
     RayQuery},
    {"rayQueryConfirmIntersectionEXT",
     "",
     "void(query)",
     {expandRayQueryInstruction, OpRayQueryConfirmIntersectionKHR},
     RayQuery},
    {"rayQueryGetRayTMinEXT", "", "float(query)", {expandRayQueryInstruction, OpRayQueryGetRayTMinKHR}, RayQuery},
    {"rayQueryGetRayFlagsEXT", "", "uint(query)", {expandRayQueryInstruction, OpRayQueryGetRayFlagsKHR}, RayQuery},
    {"rayQueryGetWorldRayOriginEXT",
     "",
     "float3(query)",
     {expandRayQueryInstruction, OpRayQueryGetWorldRayOriginKHR},
     RayQuery},
    {"rayQueryGetWorldRayDirectionEXT",
     "",
     "float3(query)",
     {expandRayQueryInstruction, OpRayQueryGetWorldRayDirectionKHR},
     RayQuery},
    {"rayQueryGetIntersectionCandidateAABBOpaqueEXT",
     "",
     "bool(query)",
     {expandRayQueryInstruction, OpRayQueryGetIntersectionCandidateAABBOpaqueKHR},
     RayQuery},
    makeIntersectionGetter("rayQueryGetIntersectionTypeEXT", kUintIntersectionGetter, OpRayQueryGetIntersectionTypeKHR),
    makeIntersectionGetter("rayQueryGetIntersectionTEXT", "float(query, const bool)", OpRayQueryGetIntersectionTKHR),
    makeIntersectionGetter("rayQueryGetIntersectionInstanceCustomIndexEXT", kIntIntersectionGetter,
                           OpRayQueryGetIntersectionInstanceCustomIndexKHR),
    makeIntersectionGetter("rayQueryGetIntersectionInstanceIdEXT", kIntIntersectionGetter,
                           OpRayQueryGetIntersectionInstanceIdKHR),
    makeIntersectionGetter("rayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetEXT", kUintIntersectionGetter,
                           kRecordOffset),
    makeIntersectionGetter("rayQueryGetIntersectionGeometryIndexEXT", kIntIntersectionGetter,
                           OpRayQueryGetIntersectionGeometryIndexKHR),
    makeIntersectionGetter("rayQueryGetIntersectionPrimitiveIndexEXT", kIntIntersectionGetter,
                           OpRayQueryGetIntersectionPrimitiveIndexKHR),
    makeIntersectionGetter("rayQueryGetIntersectionBarycentricsEXT", "float2(query, const bool)",
                           OpRayQueryGetIntersectionBarycentricsKHR),
    makeIntersectionGetter("rayQueryGetIntersectionFrontFaceEXT", "bool(query, const bool)",
                           OpRayQueryGetIntersectionFrontFaceKHR),
    makeIntersectionGetter("rayQueryGetIntersectionObjectRayOriginEXT", kVectorIntersectionGetter,
                           OpRayQueryGetIntersectionObjectRayOriginKHR),
    makeIntersectionGetter("rayQueryGetIntersectionObjectRayDirectionEXT", kVectorIntersectionGetter,
                           OpRayQueryGetIntersectionObjectRayDirectionKHR),
    makeIntersectionGetter("rayQueryGetIntersectionObjectToWorldEXT", kTransformIntersectionGetter,
                           OpRayQueryGetIntersectionObjectToWorldKHR),
    makeIntersectionGetter("rayQueryGetIntersectionWorldToObjectEXT", kTransformIntersectionGetter,
                           OpRayQueryGetIntersectionWorldToObjectKHR),
    {"rayQueryGetIntersectionTriangleVertexPositionsEXT",
     "",
     buildArrayQuerySignature<kRayQuery, 3, 3>,
     {expandIntersectionQuery, newspv::OpRayQueryGetIntersectionTriangleVertexPositionsKHR},
     RayPositionFetch},
};

Expr* expandIsNonOpaque(const BuiltinCall& call) {
    return call.build.createUnary(UnaryOp::Not, expandRayQueryInstruction(call));
}

// The prefix of `name` selects the candidate or the committed intersection.
constexpr Builtin makeRayQueryMethod(std::string_view name, const Prototype& prototype, Op opcode) {
    const uint32_t intersection = name.starts_with("Candidate")   ? kCandidate
                                  : name.starts_with("Committed") ? kCommitted
                                                                  : 0;
    return {"", name, prototype, {expandRayQueryInstruction, opcode, intersection}};
}

constexpr Prototype kUintGetter{"uint(query)"};

constexpr Builtin kRayQueryMethods[] = {
    {"", "TraceRayInline", "void(query, accel, uint, uint, any)", expandTraceRayInline},
    {"", "Proceed", "bool(query)", {expandRayQueryInstruction, OpRayQueryProceedKHR}},
    {"", "Abort", "void(query)", {expandRayQueryInstruction, OpRayQueryTerminateKHR}},
    {"", "CommitNonOpaqueTriangleHit", "void(query)", {expandRayQueryInstruction, OpRayQueryConfirmIntersectionKHR}},
    {"",
     "CommitProceduralPrimitiveHit",
     "void(query, float)",
     {expandRayQueryInstruction, OpRayQueryGenerateIntersectionKHR}},
    {"",
     "CandidateProceduralPrimitiveNonOpaque",
     "bool(query)",
     {expandIsNonOpaque, OpRayQueryGetIntersectionCandidateAABBOpaqueKHR}},
    makeRayQueryMethod("RayFlags", kUintGetter, OpRayQueryGetRayFlagsKHR),
    makeRayQueryMethod("RayTMin", "float(query)", OpRayQueryGetRayTMinKHR),
    makeRayQueryMethod("WorldRayOrigin", "float3(query)", OpRayQueryGetWorldRayOriginKHR),
    makeRayQueryMethod("WorldRayDirection", "float3(query)", OpRayQueryGetWorldRayDirectionKHR),
    makeRayQueryMethod("CandidateType", kUintGetter, OpRayQueryGetIntersectionTypeKHR),
    makeRayQueryMethod("CommittedStatus", kUintGetter, OpRayQueryGetIntersectionTypeKHR),
    makeRayQueryMethod("CandidateTriangleRayT", "float(query)", OpRayQueryGetIntersectionTKHR),
    makeRayQueryMethod("CommittedRayT", "float(query)", OpRayQueryGetIntersectionTKHR),
    makeRayQueryMethod("CandidateInstanceIndex", kUintGetter, OpRayQueryGetIntersectionInstanceIdKHR),
    makeRayQueryMethod("CommittedInstanceIndex", kUintGetter, OpRayQueryGetIntersectionInstanceIdKHR),
    makeRayQueryMethod("CandidateInstanceID", kUintGetter, OpRayQueryGetIntersectionInstanceCustomIndexKHR),
    makeRayQueryMethod("CommittedInstanceID", kUintGetter, OpRayQueryGetIntersectionInstanceCustomIndexKHR),
    makeRayQueryMethod("CandidateInstanceContributionToHitGroupIndex", kUintGetter, kRecordOffset),
    makeRayQueryMethod("CommittedInstanceContributionToHitGroupIndex", kUintGetter, kRecordOffset),
    makeRayQueryMethod("CandidateGeometryIndex", kUintGetter, OpRayQueryGetIntersectionGeometryIndexKHR),
    makeRayQueryMethod("CommittedGeometryIndex", kUintGetter, OpRayQueryGetIntersectionGeometryIndexKHR),
    makeRayQueryMethod("CandidatePrimitiveIndex", kUintGetter, OpRayQueryGetIntersectionPrimitiveIndexKHR),
    makeRayQueryMethod("CommittedPrimitiveIndex", kUintGetter, OpRayQueryGetIntersectionPrimitiveIndexKHR),
    makeRayQueryMethod("CandidateTriangleBarycentrics", "float2(query)", OpRayQueryGetIntersectionBarycentricsKHR),
    makeRayQueryMethod("CommittedTriangleBarycentrics", "float2(query)", OpRayQueryGetIntersectionBarycentricsKHR),
    makeRayQueryMethod("CandidateTriangleFrontFace", "bool(query)", OpRayQueryGetIntersectionFrontFaceKHR),
    makeRayQueryMethod("CommittedTriangleFrontFace", "bool(query)", OpRayQueryGetIntersectionFrontFaceKHR),
    makeRayQueryMethod("CandidateObjectRayOrigin", "float3(query)", OpRayQueryGetIntersectionObjectRayOriginKHR),
    makeRayQueryMethod("CommittedObjectRayOrigin", "float3(query)", OpRayQueryGetIntersectionObjectRayOriginKHR),
    makeRayQueryMethod("CandidateObjectRayDirection", "float3(query)", OpRayQueryGetIntersectionObjectRayDirectionKHR),
    makeRayQueryMethod("CommittedObjectRayDirection", "float3(query)", OpRayQueryGetIntersectionObjectRayDirectionKHR),
    makeRayQueryMethod("CandidateObjectToWorld3x4", "float3x4(query)", OpRayQueryGetIntersectionObjectToWorldKHR),
    makeRayQueryMethod("CommittedObjectToWorld3x4", "float3x4(query)", OpRayQueryGetIntersectionObjectToWorldKHR),
    makeRayQueryMethod("CandidateObjectToWorld4x3", "float4x3(query)", OpRayQueryGetIntersectionObjectToWorldKHR),
    makeRayQueryMethod("CommittedObjectToWorld4x3", "float4x3(query)", OpRayQueryGetIntersectionObjectToWorldKHR),
    makeRayQueryMethod("CandidateWorldToObject3x4", "float3x4(query)", OpRayQueryGetIntersectionWorldToObjectKHR),
    makeRayQueryMethod("CommittedWorldToObject3x4", "float3x4(query)", OpRayQueryGetIntersectionWorldToObjectKHR),
    makeRayQueryMethod("CandidateWorldToObject4x3", "float4x3(query)", OpRayQueryGetIntersectionWorldToObjectKHR),
    makeRayQueryMethod("CommittedWorldToObject4x3", "float4x3(query)", OpRayQueryGetIntersectionWorldToObjectKHR),
};

}  // namespace

Expr* findVariableByLocation(const BuiltinCall& call, const Expr* location) {
    struct PayloadStorage {
        StorageClass outgoing, incoming;
        std::string_view keyword;
    };
    constexpr PayloadStorage kClasses[] = {
        {StorageClassRayPayloadKHR, StorageClassIncomingRayPayloadKHR, "rayPayloadEXT"},
        {StorageClassCallableDataKHR, StorageClassIncomingCallableDataKHR, "callableDataEXT"},
        {newspv::StorageClassHitObjectAttributeEXT, StorageClassMax, "hitObjectAttributeEXT"},
        {StorageClassHitObjectAttributeNV, StorageClassMax, "hitObjectAttributeNV"},
    };
    const PayloadStorage& storageClasses =
        *std::ranges::find(kClasses, static_cast<StorageClass>(call.data()), &PayloadStorage::outgoing);
    for (Variable* variable : call.unit.globals) {
        if ((variable->storage == storageClasses.outgoing || variable->storage == storageClasses.incoming) &&
            variable->qualifiers.location == call.getConstantValue(location))
            return call.build.createAddressOf(call.build.createVariableRef(variable));
    }
    return call.reportError(location->range, formatText("requires a {} variable declared with location {}",
                                                        storageClasses.keyword, call.getConstantValue(location)));
}

Expr* expandWithPayloadVariable(const BuiltinCall& call, size_t leadingCount, size_t locationIndex) {
    Expr* variable = findVariableByLocation(call, call[locationIndex]);
    OperandList operands(call.arguments.first(leadingCount));
    operands.push(variable);
    for (size_t i = leadingCount; i < call.arguments.size(); ++i) {
        if (i != locationIndex) operands.push(call[i]);
    }
    return variable->isError() ? variable : call.build.createSideEffect(call.getOpcode(), kVoid, operands);
}

Expr* expandPayloadCall(const BuiltinCall& call) {
    const size_t last = call.arguments.size() - 1;
    return expandWithPayloadVariable(call, last, last);
}

Expr* expandIntersectionQuery(const BuiltinCall& call) {
    Builder& build = call.build;
    Expr* output = call.result.isVoid() ? call.arguments.back() : nullptr;
    OperandList operands({build.createAddressOf(call[0])});
    if (!isHitObject(call[0]->type)) operands.push(build.convert(call[1], Scalar::U32));
    Expr* value = build.createSideEffect(call.getOpcode(), output != nullptr ? output->type : call.result, operands);
    return output != nullptr ? build.createVoidSequence({build.createAssign(output, value)}) : value;
}

BuiltinTable getRayBuiltins() { return kRayBuiltins; }
BuiltinTable getRayQueryMethods() { return kRayQueryMethods; }

}  // namespace shadercook::builtins
