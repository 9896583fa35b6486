RaytracingAccelerationStructure scene;
struct Payload { float4 colour; };
[shader("raygeneration")] void generate() {
    Payload payload;
    RayDesc ray;
    float plain;
    TraceRay(scene, 0, 255, 0, 1, 0, payload, payload);  // error: requires an argument of type 'RayDesc', got 'Payload'
    TraceRay(scene, 0, 255, 0, 1, 0, ray, plain);        // error: requires a payload that is a struct without resources, got 'float'
}
[shader("intersection")] void intersect() { ReportHit(1, 0, 2.0); }  // error: requires attributes that are a struct without resources, got 'float'
[shader("amplification")] [numthreads(1, 1, 1)] void amplify() {
    Payload local;
    DispatchMesh(1, 1, 1, local);  // error: requires a groupshared payload
}
