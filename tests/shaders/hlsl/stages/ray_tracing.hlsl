struct [raypayload] Payload { float distance : read(caller) : write(miss, closesthit); };
RaytracingAccelerationStructure scene;
RWBuffer<float> distances;
[shader("raygeneration")] void generate() {
    RayDesc ray = {float3(0, 0, 0), 0, float3(0, 0, 1), 100};
    Payload payload;
    TraceRay(scene, RAY_FLAG_FORCE_OPAQUE, 0xFF, 0, 1, 0, ray, payload);
    distances[0] = payload.distance;
}
[shader("closesthit")] void hit(inout Payload payload, BuiltInTriangleIntersectionAttributes attributes) {
    payload.distance = attributes.barycentrics.x;
}
[shader("miss")] void miss(inout Payload payload) { payload.distance = -1; }
// spirv: "generate"
// spirv: "hit"
// spirv: "miss"
// spirv: HitAttribute
