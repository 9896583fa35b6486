struct Tint { float4 color; };
float4 main(uint i : INDEX) : SV_Target {
    Texture2D image = ResourceDescriptorHeap[NonUniformResourceIndex(i)];
    SamplerState filter = SamplerDescriptorHeap[0];
    ConstantBuffer<Tint> tint = ResourceDescriptorHeap[1];
    ConsumeStructuredBuffer<float> queue = ResourceDescriptorHeap[2];
    return image.Sample(filter, 0) * tint.color * queue.Consume();
}
// spirv: OpCapability RuntimeDescriptorArray
// spirv: OpDecorate %SamplerDescriptorHeap Binding 1
// spirv: OpDecorate %ResourceDescriptorHeap_counter Binding 2
