Texture2D image;
SamplerState pointSampler;
float4 main(float2 uv : UV, int2 offset : OFFSET) : SV_Target {
    return image.Sample(pointSampler, uv, offset);  // error: texel offset is not a compile-time constant
}
