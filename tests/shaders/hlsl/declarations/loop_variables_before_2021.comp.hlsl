// options: hlsl.version=2018
// input: 3
// output: 3 3 5 5
#include "../put.hlsli"
[numthreads(1, 1, 1)] void main() {
    for (int i = 0; i < given[0]; ++i) {}
    put(i);
    int before = i;
    for (uint i = 0; i < 5; ++i) {}  // warning: redefinition of 'i' shadows the previous declaration, even after the loop
    put(before);
    put(i);
    if (before > 0) for (int i = 9; i < 10; ++i) {}
    put(i);
}
