// options: hlsl.glslang
RWStructuredBuffer<int> result : register(u0);
cbuffer : register(b[2]) { int first, second; };  // input: 4 5
string description <string author = "nobody";>;
struct Pair { int a; float2 b; };

[numthreads(1)] void main() {
    Pair p = {first, 1, 2}, q = {4, 1, 2};
    int r[2] = {first, second}, s[2] = {first, first};
    result[0] = p == q;                             // output: 1
    result[1] = p != q;                             // output: 0
    result[2] = r == s;                             // output: 0
    result[3] = int3(first, int4(6, second, 8, 9)).z;  // output: 5
    result[4] = '\c';                               // warning: unknown escape sequence
    // output: 99
}
