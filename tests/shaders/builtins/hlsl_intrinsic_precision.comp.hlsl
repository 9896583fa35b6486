// options: hlsl.native_16bit
#include "../hlsl/put.hlsli"
[numthreads(1, 1, 1)]
void main() {  // input: 192 -3 16777217
    half weight = given[0];
    putFloat(dot2add(half2(256, 192), half2(192, 256), 1.0f));    // output: 98305.0
    putFloat(dot2add(weight.xx, half2(512, 512), 1.0f));          // output: 196609.0
    putFloat(pow(float(given[1]), 2));                            // output: 9.0
    double wide = given[2];
    put(sizeof(floor(wide)));                                     // output: 4
    put(sizeof(sqrt(wide)));                                      // output: 4
    put(abs(wide));                                               // output: 16777217
    put(IsHelperLane());                                          // output: 0
}
