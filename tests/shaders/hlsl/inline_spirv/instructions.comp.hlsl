#include "../put.hlsli"
// input: 12
template <typename T> [[vk::ext_instruction(/* OpBitCount */ 205)]] T bitCount(T value);
[[vk::ext_instruction(/* SAbs */ 5, "GLSL.std.450")]] int magnitude(int value);
[[vk::ext_instruction(/* OpStore */ 62)]] void store([[vk::ext_reference]] int to, int value, [[vk::ext_literal]] int how);
[[vk::ext_builtin_input(/* NumWorkgroups */ 24)]] static const uint3 groupCount;
using Word = vk::SpirvType</* OpTypeInt */ 21, 4, 4, vk::Literal<vk::integral_constant<uint, 32> >,
                           vk::Literal<vk::integral_constant<bool, true> > >;
[numthreads(1, 1, 1)] void main() {
    Word stored;
    store(stored, magnitude(-given[0]), 0);
    put(bitCount(given[0])), put(stored), put(groupCount.x);  // output: 2 12 1
}
