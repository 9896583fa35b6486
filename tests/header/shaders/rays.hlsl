struct Payload {
    float3 color;
};
RaytracingAccelerationStructure world;
[[vk::shader_record_ext]] ConstantBuffer<Payload> record;

[shader("miss")] void Sky(inout Payload payload) { payload.color = record.color; }
[shader("raygeneration")] void Start() {}
