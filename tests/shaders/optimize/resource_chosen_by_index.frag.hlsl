Texture2D maps[8] : register(t0);
SamplerState bilinear : register(s1);
Texture2D pick(bool near, uint i) {
    if (near) return maps[i];
    return maps[NonUniformResourceIndex(i + 1)];
}
Texture2D lower(bool near, uint i) {
    Texture2D map = maps[0];
    if (near) map = maps[i];
    return map;
}
float4 main(float2 uv : TEXCOORD0, uint i : INDEX) : SV_Target {
    return pick(uv.x > 0.5, i).Sample(bilinear, uv) + lower(uv.y > 0.5, i).Sample(bilinear, uv);
}
// spirv: OpCapability SampledImageArrayNonUniformIndexing
// spirv-not: OpFunctionCall
