Texture2D maps[8];
float4 main(nointerpolation uint index : INDEX) : SV_Target {
    return maps[WaveReadLaneFirst(NonUniformResourceIndex(index))].Load(0);
}
// optimized-not: SampledImageArrayNonUniformIndexing
