struct Flags {
    uint low : 2;
    uint : 2;
    uint high : 4;
    uint : 0;
    uint alone : 1;
};
RWStructuredBuffer<Flags> results : register(u0);
[numthreads(1, 1, 1)] void main() {
    Flags flags = {3, 5, 1};
    results[0] = flags;  // output: 0x53 1
    uint2 packed = (uint2)flags;
    Flags unpacked = (Flags)(packed.x + 0x10);
    results[1] = (Flags)uint2(unpacked.high, unpacked.alone);  // output: 6 1
}
