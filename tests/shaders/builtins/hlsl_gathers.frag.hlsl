Texture2D colors;
SamplerState linearSampler;
float4 main(float2 uv : TEXCOORD, nointerpolation int2 offset : OFFSET) : SV_Target {
    uint status;
    float4 sum = colors.GatherBlue(linearSampler, uv, 0, 1, 2, 3);  // spirv: %int_2 ConstOffsets
    sum += colors.GatherGreen(linearSampler, uv, offset, 1, 2, 3, status);  // spirv: OpImageSparseGather % % % %int_1 Offset
    // spirv: OpImageSparseGather % % % %int_1 ConstOffset
    sum += colors.Load(int3(uv, 2), 1);  // spirv: Lod|ConstOffset
    clip(sum);
    return CheckAccessFullyMapped(status) ? sum : 0;
}
