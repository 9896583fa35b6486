#include "../put.hlsli"
[[vk::ext_decorate(/* RelaxedPrecision */ 0)]] int scale([[vk::ext_decorate(0)]] int factor) { return 2 * factor; }
[numthreads(1, 1, 1)] void main() {
    [[vk::ext_decorate(0)]] int local = given[0];
    put(scale(local));
}
// spirv: OpDecorate %scale RelaxedPrecision
// spirv: OpDecorate %factor RelaxedPrecision
// spirv: OpDecorate %local RelaxedPrecision
