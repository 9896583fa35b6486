#include "../put.hlsli"
int kind(int) { return 1; }
int kind(uint) { return 2; }
int kind(float) { return 3; }
int kind(double) { return 4; }
int shape(float2) { return 2; }
int shape(float4) { return 4; }
int wide(double) { return 1; }
int wide(min16float) { return 2; }
[numthreads(1, 1, 1)] void main() {
    put(kind(1)), put(kind(1u)), put(kind(1.0)), put(kind(1.0L));  // output: 1 2 3 4
    put(kind(half(1))), put(kind(min16uint(1))), put(kind(true));  // output: 3 2 1
    put(shape(float3(1, 2, 3)));  // warning: is truncated
    put(shape(int4(1, 2, 3, 4)));                                  // output: 2 4
    put(wide(1.0f));                                               // output: 1
}
