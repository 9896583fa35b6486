// options: hlsl.native_16bit
RWByteAddressBuffer results : register(u0);
ByteAddressBuffer given : register(t1);
// input: 0x00020001 1 2.5 4 5 6 7
struct Mixed { uint16_t a, b; bool c; float d; };
struct Rows { row_major int2x2 m; };
[numthreads(1, 1, 1)] void main() {
    Mixed mixed = given.Load<Mixed>(0);
    results.Store3(0, uint3(mixed.b, mixed.c, asuint(mixed.d)));  // output: 2 1 2.5
    results.Store(12, given.Load<int2x2>(12)[0]);                 // output: 4 6
    results.Store(20, given.Load<Rows>(12).m[0]);                 // output: 4 5
    results.Store<uint16_t2>(28, uint16_t2(3, 4));                // output: 0x00040003
    results.Store(32, given.Load<uint64_t>(12) + 1);              // output: 5 5
    results.Store(40, 10);
    uint before;
    results.InterlockedAdd(40, 5, before);
    results.Store(44, before);                                    // output: 15 10
}
