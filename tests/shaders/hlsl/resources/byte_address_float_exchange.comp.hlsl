// output: 1.5 1.5 2.0 0.25
RWByteAddressBuffer words : register(u0);
[numthreads(1, 1, 1)] void main() {
    float before;
    words.InterlockedExchangeFloat(0, 1.5, before);
    words.InterlockedCompareExchangeFloatBitwise(0, 9.0, 3.0, before);
    words.Store(4, asuint(before));
    words.Store(8, asuint(1.0));
    words.InterlockedCompareStoreFloatBitwise(8, 1.0, 2.0);
    words.Store<float>(12, 0.25);
}
