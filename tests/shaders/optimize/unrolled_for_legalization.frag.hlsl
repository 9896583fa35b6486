Texture2D first, second;
SamplerState bilinear;
float4 tap(Texture2D map, float2 uv, int2 offset) { return map.SampleLevel(bilinear, uv, 0, offset); }
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    Texture2D maps[2] = {first, second};
    float4 sum = 0;
    [unroll] for (int i = 0; i < 2; ++i) {
        if (uv.x > i) continue;
        sum += tap(maps[i], uv, int2(i, 1));
        if (sum.a > 1) break;
    }
    return sum;
}
// spirv: ConstOffset
// spirv: ConstOffset
// spirv-not: OpLoopMerge
