#include "../put.hlsli"
[numthreads(1, 1, 1)] void main() {
    int a = 1;
    (a += 2) *= 5;
    ++(++a);
    put(a);  // output: 17
}
