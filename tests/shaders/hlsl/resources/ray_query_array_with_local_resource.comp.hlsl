// options: target=vulkan1.2
RaytracingAccelerationStructure scene;
RWBuffer<uint> hits;
// optimized: OpRayQueryProceedKHR
[numthreads(2, 1, 1)] void main(uint i : SV_GroupIndex) {
    RWBuffer<uint> chosen = hits;
    RayQuery<RAY_FLAG_NONE> queries[2];
    queries[i].TraceRayInline(scene, 0, 255, (RayDesc)0);
    chosen[i] = queries[i].Proceed();
}
