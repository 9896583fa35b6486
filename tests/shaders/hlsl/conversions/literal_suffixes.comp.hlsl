// options: hlsl.native_16bit
#include "../put.hlsli"
[numthreads(1, 1, 1)]
void main() {
    put(sizeof(1L));                        // output: 4
    put(sizeof(1UL));                       // output: 4
    put(sizeof(1LL));                       // output: 8
    put(sizeof(0x100000000L));              // output: 8
    put((0xC0000000UL << 1) >> 31);         // output: 1
    put(0x80000000L >> 31);                 // output: 1
    put(sizeof(1.0f16));                    // output: 2
    put(sizeof(1.0F32));                    // output: 4
    put(sizeof(1.0f64));                    // output: 8
    putFloat(0x1.8p-1f);                    // output: 0x3f400000
    put(int(0x1p4));                        // output: 16
    putFloat(0x.8P+1);                      // output: 1.0
    putFloat(0xA.8p0h);                     // output: 10.5
    // Each of these is wrong if it is first rounded to a double.
    putFloat(1.00000005960464477539062500001f);  // output: 0x3f800001
    putFloat(0x4000004000000001LL);              // output: 0x5e800001
}
