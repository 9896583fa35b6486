RWStructuredBuffer<uint> results : register(u0);
groupshared uint slots[4];
groupshared uint total;
void fill(inout uint all[4], uint i) { all[i] = i + 1; }
void add(inout uint sum, uint amount) { InterlockedAdd(sum, amount); }
void addTwice(inout uint sum, uint amount) { add(sum, 2 * amount); }
[numthreads(4, 1, 1)] void main(uint i : SV_GroupIndex) {
    total = 0;
    fill(slots, i);
    GroupMemoryBarrierWithGroupSync();
    addTwice(total, slots[3 - i]);
    GroupMemoryBarrierWithGroupSync();
    results[0] = total;  // output: 20
}
