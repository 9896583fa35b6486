Texture2D<float4> colors;
SamplerState bilinear;
float4 main(float2 uv : UV, nointerpolation int2 offset : OFFSET) : SV_Target {
    float4 loaded = colors.Load(0, offset);                       // error: not a compile-time constant
    return loaded + colors.SampleLevel(bilinear, uv, 0, offset);  // error: not a compile-time constant
}
