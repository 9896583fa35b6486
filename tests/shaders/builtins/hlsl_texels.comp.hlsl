RWTexture2D<float3> colors;
RWTexture2D<uint> counts;
Texture2D<float2> heights;
[numthreads(1, 1, 1)]
void main(uint2 id : SV_DispatchThreadID) {
    colors[id] = heights.mips[2][id].xyx;  // spirv: OpImageFetch %v4float % % Lod %uint_2
    // spirv: OpImageWrite
    colors[id++].yz += 1;                  // spirv: OpImageRead
    // spirv: OpImageWrite
    InterlockedMax(counts[id], 3);          // spirv: OpImageTexelPointer
    // spirv: OpAtomicUMax
}
