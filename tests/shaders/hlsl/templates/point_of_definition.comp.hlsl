// input: -3
// output: 3 103 42 8 6 1 2 -1 42 43 3
#include "../put.hlsli"
namespace maths {
// This is the intrinsic, since the wrapper is declared later.
template <typename T> struct Helper { static T call(T x) { return abs(x); } };
template <typename T> T abs(T x) { return Helper<T>::call(x) + 100; }
}
using namespace maths;
// Argument-dependent lookup finds a later function.
int weigh(int x) { return 0; }
namespace shapes {
template <typename T> int weightOf(T x) { return weigh(x); }
struct Box { int side; };
int weigh(Box box) { return 42; }
}
// The operand of decltype needs no body.
template <typename T> T declval() {}
template <typename T> T declaredOnly(T);
struct Source { float2 next() { return 0; } };
namespace counting { template <int N> int sum() { return N + sum<N - 1>(); } template <> int sum<0>() { return 0; } }
// A later overload is not a candidate, even in the global scope.
int rank(int x) { return 1; }
template <typename T> int rankOf(T x) { return rank(x); }
template <typename T> int signOf(T x) { return sign(x); }
int rank(float x) { return 2; }
int rank(float3 x) { return 3; }  // A vector's namespace is the global one, so this is found.
int sign(int x) { return 99; }
// The namespaces of a struct's bases and template arguments are searched too.
struct Crate : shapes::Box {};
template <typename T> struct Holder { T held; };
namespace shapes { int weigh(Holder<Box> holder) { return 43; } }
[numthreads(1, 1, 1)] void main() {
    put(maths::Helper<int>::call(given[0]));
    put(maths::abs(given[0]));
    shapes::Box box = {1};
    put(shapes::weightOf(box));
    decltype(declaredOnly(declval<Source>().next())) pair = 0;
    put(sizeof(pair));
    put(counting::sum<3>());
    put(rankOf(1.5f));
    put(rank(1.5f));
    put(signOf(given[0]));
    put(weigh((Crate)0));
    put(weigh((Holder<shapes::Box>)0));
    put(rankOf(float3(1, 2, 3)));
}
