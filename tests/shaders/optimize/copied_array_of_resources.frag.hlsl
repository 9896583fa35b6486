Texture2D maps[4];
RWTexture2D<uint> counts;
float4 fetch(Texture2D copies[4], int3 at) { return copies[at.z][at.xy]; }
void count(RWTexture2D<uint> image, int2 at) { InterlockedAdd(image[at], 1); }
float4 main(int3 at : AT) : SV_Target {
    RWTexture2D<uint> image = counts;
    count(image, at.xy);
    return fetch(maps, at);
}
// spirv: OpImageTexelPointer % %counts
// spirv: OpAccessChain % %maps
