Texture2D maps[8];
float4 main(float side : SIDE) : SV_Target {
    Texture2D map = maps[5];
    if (side > 0) map = maps[2];
    return map.Load(0);  // optimized: SampledImageArrayNonUniformIndexing
}                        // spirv: SampledImageArrayNonUniformIndexing
