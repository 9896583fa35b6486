#include "../put.hlsli"
// input: 1
[numthreads(1, 1, 1)] void main() {
    int2x3 m = {1, 2, 3, 4, 5, 6};
    put(m._m12), put(m._21), put(m._m00_m11.y);  // output: 6 4 5
    m._11_23 = int2(10, 60);
    put(m[0][0]), put(m[1][2]);                  // output: 10 60
    m._m01_m10 += 100;
    put(m[0][1]), put(m[1][0]);                  // output: 102 104
    m._m02_m11[given[0]] = 7;
    put(m[0][2]), put(m[1][1]);                  // output: 3 7
}
