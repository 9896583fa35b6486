// input: 0
// output: 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15
#include "../put.hlsli"
// Unqualified lookup skips a dependent base.
int one() { return 1; }
template <typename T> struct Base {
    T held;
    int one() { return 99; }
    int abs(int x) { return 99; }
};
template <typename T> struct Derived : Base<T> {
    int global() { return one(); }
    int intrinsic() { return abs(-2); }
    int inherited() { return this.held; }
};

// A default argument can name later members.
static const int kStart = 99;
struct Counter {
    int from(int start = kStart, int2 step = int2(kStep, 1)) { return start * step.x; }
    static const int kStart = 2;
    static const int kStep = 2;
};

int either(int x) { return 6; }
template <typename T> int either(T x) { return 5; }

// An explicit specialization applies only to the most specialized template.
template <typename T> int shape(T x) { return 7; }
template <typename T> int shape(vector<T, 2> x) { return 99; }
template <> int shape(int2 x) { return 8; }

// Deduction expands alias templates.
namespace types { template <typename T, int N> using Vector = vector<T, N>; }
template <typename T> using Pair = types::Vector<T, 2>;
template <typename T> int aliased(Pair<T> x) { return 9; }
template <typename T> int aliased(T x) { return 10; }

// A qualifier selects one of two subobjects of a base.
struct Root { int x; int get() { return x; } };
struct Left : Root {};
struct Right : Root {};
struct Both : Left, Right { int sum() { return Right::x + Right::get() - Left::x; } };

namespace early { static const int kLate = 14; }
using namespace early;
template <typename T> int late() { return kLate; }
static const int kLate = 99;

int added(int x);
int added(int x = 15);
int added(int x) { return x; }

[numthreads(1, 1, 1)] void main() {
    Derived<int> derived = {3};
    put(derived.global());
    put(derived.intrinsic());
    put(derived.inherited());
    Counter counter;
    put(counter.from());
    put(either<>(given[0]));
    put(either(given[0]));
    put(shape<int2>(int2(1, 1)));
    put(shape(int2(1, 1)));
    put(aliased(int2(1, 1)));
    put(aliased(int3(1, 1, 1)));
    Both both = {11, 12};
    put(both.Left::x);
    put(both.Right::get());
    put(both.sum());
    put(late<int>());
    put(added());
}
