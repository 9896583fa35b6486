Texture2D maps[8];
float4 main(float side : SIDE) : SV_Target {
    const uint index = side > 0 ? NonUniformResourceIndex(2) : NonUniformResourceIndex(5);
    return maps[index].Load(0);  // optimized: SampledImageArrayNonUniformIndexing
}                                // spirv: SampledImageArrayNonUniformIndexing
