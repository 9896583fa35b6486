[[vk::combinedImageSampler]] Texture2D image : register(t3);
[[vk::combinedImageSampler]] SamplerState filter : register(s3);
float4 main() : SV_Target { return image.Sample(filter, 0) + image.mips[1][uint2(0, 0)]; }
// spirv: OpTypeSampledImage
// spirv-not: OpTypeSampler
