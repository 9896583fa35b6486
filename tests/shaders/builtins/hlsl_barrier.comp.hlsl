RWStructuredBuffer<uint> counters;
RWTexture2D<float> image;
[numthreads(4, 1, 1)]
void main() {
    Barrier(UAV_MEMORY, GROUP_SYNC | DEVICE_SCOPE);          // spirv: OpControlBarrier %uint_2 %uint_1 %uint_2120
    Barrier(GROUP_SHARED_MEMORY, GROUP_SCOPE);               // spirv: OpMemoryBarrier %uint_2 %uint_264
    Barrier(ALL_MEMORY, DEVICE_SCOPE);                       // spirv: OpMemoryBarrier %uint_1 %uint_2376
    Barrier(0, GROUP_SYNC);                                  // spirv: OpControlBarrier %uint_2 %uint_2 %uint_0
    Barrier(counters, DEVICE_SCOPE);                         // spirv: OpMemoryBarrier %uint_1 %uint_72
    Barrier(image, GROUP_SCOPE | GROUP_SYNC);                // spirv: OpControlBarrier %uint_2 %uint_2 %uint_2056
}
