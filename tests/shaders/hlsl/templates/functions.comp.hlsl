#include "../put.hlsli"
template <typename T> int size(T) { return 1; }
template <typename T, int N> int size(vector<T, N>) { return N; }
template <typename T, int R, int C> int size(matrix<T, R, C> m) { return 10 * R + C; }
template <typename T, int N> int size(T items[N]) { return 100 * N; }
int size(bool) { return 0; }
template <int N> int factorial() { return N * factorial<N - 1>(); }
template <> int factorial<0>() { return 1; }
template <typename T> T sum(T a, T b);
template <typename T> T first(StructuredBuffer<T> buffer) { return buffer[0]; }
template <typename T = float> T half_() { return T(1) / 2; }
// input: 42
[numthreads(1, 1, 1)] void main() {
    int items[3];
    put(size(1.5)), put(size(int3(1, 2, 3))), put(size((float2x4)0)), put(size(items)), put(size(true));
    // output: 1 3 24 300 0
    put(factorial<5>());                    // output: 120
    putFloat(sum(1.5f, 2));                 // output: 3.5
    put(first(given));                      // output: 42
    putFloat(half_()), put(half_<int>());   // output: 0.5 0
}
template <typename U> U sum(U a, U b) { return a + b; }
