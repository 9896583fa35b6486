// options: hlsl.glslang
layout(set = 3, binding = 5) Texture2D picture;
SamplerState filtering : register(s7) : layout(set = 2);
layout(push_constant) cbuffer Constants { layout(offset = 32) float scale; };
layout(constant_id = 9) const int steps = 4;
layout(input_attachment_index = 6) SubpassInput previous;
float4 main(layout(location = 11) float2 uv) : SV_Target {
    return picture.Sample(filtering, uv) * scale * steps + previous.SubpassLoad();
}
// spirv: %picture DescriptorSet 3
// spirv: %picture Binding 5
// spirv: %filtering DescriptorSet 2
// spirv: %filtering Binding 7
// spirv: PushConstant
