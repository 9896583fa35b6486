// options: hlsl.glslang
Texture2D image;
SamplerState filtering;
RWStructuredBuffer<float4> results;
// spirv: OpImageSampleExplicitLod %v4float % % Lod %float_0
[numthreads(2, 2, 1)] void main() { results[0] = image.Sample(filtering, 0.5); }
