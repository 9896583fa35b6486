#define SIZE 1
#define SIZE 2  // warning: macro 'SIZE' redefined with a different definition
#define MEMBER(a, b) a##.##b
#ifdef SIZE
#endif SIZE  // warning: extra tokens
RWStructuredBuffer<int> result : register(u0);
[numthreads(1, 1, 1)] void main() {
    int2 v = int2(5, SIZE);
    // options: -Wno-invalid-token-paste
    result[0] = MEMBER(v, y);  // output: 2
}
