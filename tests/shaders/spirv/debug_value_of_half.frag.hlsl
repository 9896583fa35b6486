// options: hlsl.native_16bit debug=full
// optimized: OpCapability Float16
Texture2D image;
SamplerState filtering;
half4 main(float2 uv : UV) : SV_Target {
    half4 result = half4(image.Sample(filtering, uv));
    return result;
}
