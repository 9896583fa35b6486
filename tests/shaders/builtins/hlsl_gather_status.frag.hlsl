// Four run-time offsets take four gathers, and the status covers all of them.
Texture2D<float4> colors;
SamplerState nearest;
float4 main(float2 uv : UV, nointerpolation int2 offset : OFFSET) : SV_Target {
    uint status;
    // spirv: OpImageSparseGather
    // spirv: OpImageSparseGather
    // spirv: OpImageSparseGather
    // spirv: OpImageSparseGather
    // spirv: OpSelect %int
    // spirv: OpSelect %int
    // spirv: OpSelect %int
    float4 texels = colors.GatherRed(nearest, uv, offset, -offset, offset.yx, int2(1, 1), status);
    return CheckAccessFullyMapped(status) ? texels : 0;
}
