// options: hlsl.register_shifts.t=10
Texture2D first;
Texture2D shifted : register(t1, space2);
[[vk::binding(1)]] SamplerState stated : register(s7);
float loose;
RWStructuredBuffer<float> counted;
AppendStructuredBuffer<float> appended;
float4 main() : SV_Target {
    appended.Append(loose);
    counted[counted.IncrementCounter()] = 1;
    return first.Sample(stated, 0) + shifted.Sample(stated, 0);
}
// spirv: OpDecorate %appended_counter Binding 5
// spirv: OpDecorate %appended Binding 4
// spirv: OpDecorate %counted_counter Binding 6
// spirv: OpDecorate %counted Binding 3
// spirv: OpDecorate %first Binding 0
// spirv: OpDecorate %stated Binding 1
// spirv: OpDecorate %shifted DescriptorSet 2
// spirv: OpDecorate %shifted Binding 11
