RaytracingAccelerationStructure scene;
struct Payload { float4 colour; };
struct Attributes { float2 uv; };

[shader("closesthit")]
void bounce(inout Payload payload, Attributes attributes) {
    RayDesc ray = {mul(ObjectToWorld3x4(), float4(attributes.uv, 0, 1)), 0, WorldRayDirection(), RayTCurrent()};
    TraceRay(scene, RAY_FLAG_NONE, 255, 0, 1, 0, ray, payload);  // spirv: OpTraceRayKHR
    CallShader(2, payload);                                      // spirv: OpExecuteCallableKHR
    RayQuery<RAY_FLAG_FORCE_OPAQUE> query;
    query.TraceRayInline(scene, RAY_FLAG_CULL_BACK_FACING_TRIANGLES, 255, ray);  // spirv: OpRayQueryInitializeKHR % % %uint_17
}

[shader("intersection")]
void sphere() {
    Attributes attributes = {ObjectRayOrigin().xy};
    ReportHit(1, 0, attributes);  // spirv: OpReportIntersectionKHR
}
