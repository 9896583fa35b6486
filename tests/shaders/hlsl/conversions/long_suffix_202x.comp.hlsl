// options: hlsl.version=2029
#include "../put.hlsli"
[numthreads(1, 1, 1)]
void main() {
    put(sizeof(1L));   // output: 8
    put(sizeof(1UL));  // output: 8
}
