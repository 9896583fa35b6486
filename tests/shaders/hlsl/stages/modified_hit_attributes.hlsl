// options: target=vulkan1.2
struct Payload { float2 uv; };
// spirv: OpVariable % Private
// optimized-not: Private
[shader("closesthit")] void hit(inout Payload payload, BuiltInTriangleIntersectionAttributes attributes) {
    attributes.barycentrics *= 2;
    payload.uv = attributes.barycentrics;
}
