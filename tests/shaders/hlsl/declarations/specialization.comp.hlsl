#include "../put.hlsli"
[[vk::constant_id(0)]] const int kCount = 2;
static const int kDouble = 2 * kCount;
groupshared int slots[kDouble];
[numthreads(1, 1, 1)] void main() {
    slots[kDouble - 1] = kDouble;
    put(slots[3]);  // output: 4
}
// spirv: OpSpecConstantOp
