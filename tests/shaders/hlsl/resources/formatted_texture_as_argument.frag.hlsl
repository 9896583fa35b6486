[[vk::image_format("rgba8")]] Texture2D separate;
[[vk::image_format("rgba8")]] vk::SampledTexture2D<float4> combined;
SamplerState filtering;
float4 sampled(Texture2D image) { return image.Sample(filtering, 0.5); }
float4 loaded(vk::SampledTexture2D<float4> image) { return image.Load(0); }
// spirv-not: Unknown
float4 main() : SV_Target { return sampled(separate) + loaded(combined); }
