// options: hlsl.version=2018
#include "../put.hlsli"
struct A { int x[2]; };
struct B { int y[2]; };
[numthreads(1, 1, 1)] void main() {
    A a = {3, 4};
    B b = a;
    put(b.y[1]);  // output: 4
    for (int i = 0; i < 3; ++i) {}
    put(i);       // output: 3
    int count = 0;
    bool both = false && ++count;
    put(count);   // output: 1
}
