#include "../put.hlsli"
static const int kWidth = 4;
struct Packed { uint low : kWidth; uint high : 28; int signedBits : 3; uint64_t wide : 40; };
void set(out uint field) { field = 9; }
[numthreads(1, 1, 1)] void main() {
    Packed p = {0x1F, 2, -1, 1ull << 39};
    put(p.low), put(p.high), put(p.signedBits), put(p.wide >> 38);  // output: 15 2 -1 2
    put(++p.low), put(p.high);                                      // output: 0 2
    put(p.signedBits = 5);                                          // output: -3
    set(p.low);
    put(p.low), put(sizeof(Packed));                                // output: 9 16
}
