// The other components keep their bits, so they were not rewritten.
RWStructuredBuffer<bool4> flags : register(u0);
[[vk::binding(0)]] RWStructuredBuffer<uint4> words;
[numthreads(1, 1, 1)] void main() {
    words[0] = uint4(7, 8, 9, 10);
    DeviceMemoryBarrier();
    flags[0].wz = bool2(true, false);  // output: 7 8 0 1
}
