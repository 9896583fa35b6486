RWStructuredBuffer<uint> o : register(u0);
groupshared uint count;
[numthreads(4, 1, 1)]
void main() {
    uint id = WaveGetLaneIndex();
    o[id] = WavePrefixCountBits(id != 1);              // output: 0 1 1 2
    o[4 + id] = QuadReadLaneAt(10 * id, 3 - id);       // output: 30 20 10 0
    bool2 same = WaveActiveAllEqual(uint2(id, 7));
    o[8] = same.x + 2 * same.y;                        // output: 2
    o[9] = QuadAny(id == 3) + 2 * QuadAll(id != 3);    // output: 1
    count = 0;
    GroupMemoryBarrierWithGroupSync();
    uint before;
    InterlockedAdd(count, 1, before);
    InterlockedOr(o[10], 1u << before);                // output: 15
    InterlockedCompareStore(o[11], 0, 5);              // output: 5
}
