// options: extension=SPV_NV_ray_tracing
// spirv: OpCapability RayTracingNV
// spirv-not: RayTracingKHR
RaytracingAccelerationStructure scene;
struct Payload { float4 colour; };
struct Attributes { float2 uv; };
[shader("closesthit")] void bounce(inout Payload payload, Attributes attributes) {
    RayDesc ray = {WorldRayOrigin(), 0, WorldRayDirection(), RayTCurrent()};
    TraceRay(scene, RAY_FLAG_NONE, 255, 0, 1, 0, ray, payload);  // spirv: OpTraceNV
    CallShader(2, payload);                                      // spirv: OpExecuteCallableNV
}
[shader("anyhit")] void test(inout Payload payload, Attributes attributes) {
    if (attributes.uv.x < 0.5) IgnoreHit();  // spirv: OpIgnoreIntersectionNV
    AcceptHitAndEndSearch();                 // spirv: OpTerminateRayNV
}
