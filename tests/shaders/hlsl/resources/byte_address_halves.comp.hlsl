// options: hlsl.native_16bit
RWByteAddressBuffer results : register(u0);
ByteAddressBuffer given : register(t1);
// input: 0x3C013C00 0x3C033C02 0x3C053C04 0x3C073C06 0x3C093C08 0x3C0B3C0A
struct Inner { float16_t x[2]; };
struct Outer { float16_t a; Inner e[2]; };
// Two invocations each copy ten bytes, and so share the word in the middle.
[numthreads(2, 1, 1)] void main(uint i : SV_GroupIndex) {
    results.Store<Outer>(10 * i, given.Load<Outer>(10 * i + 2));
    // output: 0x3C023C01 0x3C043C03 0x3C063C05 0x3C083C07 0x3C0A3C09
}
