// input: 0
// output: 2 4 6 8
#include "../put.hlsli"
template <typename T, typename U> struct Pair { T first; U second; };

// A non-dependent type is more specialized than any pattern that matches it, at any depth.
template <typename T> struct Kind { static const int value = 0; };
template <typename T, typename U> struct Kind<Pair<T, vector<U, 3> > > { static const int value = 1; };
template <typename T> struct Kind<Pair<T, float3> > { static const int value = 2; };
template <typename T, int N> int kind(Pair<T, vector<float, N> > pair) { return 3; }
template <typename T> int kind(Pair<T, float3> pair) { return 4; }

// Partial ordering ignores parameters that take their default arguments.
template <typename T> int rank(T x, int unused = 0) { return 5; }
template <typename T> int rank(vector<T, 2> x) { return 6; }
template <typename T> int plain(T x) { return 7; }
int plain(int x, int unused = 0) { return 8; }

[numthreads(1, 1, 1)] void main() {
    Pair<int, float3> pair = (Pair<int, float3>)0;
    put(Kind<Pair<int, float3> >::value);
    put(kind(pair));
    put(rank(int2(1, 2)));
    put(plain(given[0]));
}
