struct Extra { float2 uv : UV; };
struct Output { [[vk::ext_decorate(/* Invariant */ 18)]] float4 position : SV_Position; };
Output main([[vk::ext_decorate(/* RelaxedPrecision */ 0)]] out Extra extra) {
    extra.uv = 0;
    return (Output)1;
}
// spirv: OpDecorate %out_uv RelaxedPrecision
// optimized: OpDecorate %position Invariant
