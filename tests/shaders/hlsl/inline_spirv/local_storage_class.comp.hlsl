#include "../put.hlsli"
[[vk::ext_storage_class(/* Private */ 6)]] static int initialized = 3;
[numthreads(1, 1, 1)] void main() {
    [[vk::ext_storage_class(/* Workgroup */ 4)]] int total = given[0];  // input: 4
    put(total + initialized);                                          // output: 7
}
// spirv: %total = OpVariable % Workgroup
