// An unsigned operand makes the operation unsigned, even if it is the narrower one.
// options: hlsl.native_16bit
#include "../put.hlsli"
[numthreads(1, 1, 1)]
void main() {  // input: -8 2
    int64_t wide = given[0];
    uint count = given[1];
    put(wide < count);                  // output: 0
    put(wide / count >> 32);            // output: 0x7fffffff
    put(max(wide, count));              // output: -8
    put(given[0] < uint16_t(count));    // output: 0
    put(wide < int(count));             // output: 1
}
