RWStructuredBuffer<int> results : register(u0);

namespace whole { int pick(int x) { return 1; } }
namespace real { int pick(float x) { return 2; } }
namespace generic { template <class T> int pick(vector<T, 2> x) { return 3; } }
namespace both { using namespace whole; using namespace real; }
namespace listed { using whole::pick; using real::pick; using generic::pick; int pick(bool x) { return 4; } }
namespace twin { int pick(int x) { return 5; } }
namespace cycle { using namespace both; }
namespace both { using namespace cycle; }

int pick(uint x) { return 6; }

int directives() {
    using namespace whole;
    using namespace real;
    return pick(1) * 100 + pick(1.5f) * 10 + pick(1u);
}

int blocks() {
    int sum = 0;
    { using namespace whole; sum += 10 * pick(int(1)); }
    { using namespace twin; sum += pick(int(1)); }
    return sum * 10 + pick(int(1));
}

// A using-directive's names appear in the scope that encloses both namespaces, so an inner declaration hides them.
namespace far { static const int kDepth = 7; }
namespace near {
static const int kDepth = 8;
int depth() { using namespace far; return kDepth; }
}

struct Base {
    int get() { return 1; }
    int get(float x) { return 2; }
};
struct Derived : Base {
    using Base::get;
    int get() { return 3; }
};

// Argument-dependent lookup searches every associated namespace, the global one too, unless lookup finds a member.
struct Plain { int x; };
int beside(Plain p, int x) { return 1; }
namespace left { struct L { int x; }; }
namespace right { struct R { int x; }; int meet(left::L l, R r) { return 2; } }
namespace left { int meet(L l) { return 3; } }
namespace other {
int beside(Plain p, float x) { return 4; }
int call() { return beside((Plain)0, int(1)); }
}
struct Owner {
    static int beside(Plain p, float x) { return 5; }
    static int call() { return beside((Plain)0, int(1)); }
};

template <class T> int early(T x) { return pick(int(1)); }

namespace maths { int abs(Plain p) { return 9; } int max(int a, int b) { return 77; } }
using namespace maths;
using namespace twin;

[numthreads(1, 1, 1)] void main() {
    results[0] = directives();  // output: 126
    results[1] = blocks();      // output: 156
    results[2] = cycle::pick(int(1)) * 10 + cycle::pick(1.5f);  // output: 12
    results[3] = listed::pick(int(1)) * 1000 + listed::pick(1.5f) * 100 + listed::pick(int2(1, 1)) * 10 +
                 listed::pick(true);  // output: 1234
    results[4] = whole::pick(true);   // output: 1
    results[5] = near::depth();       // output: 8
    Derived derived;
    results[6] = derived.get() * 10 + derived.get(1.5f);  // output: 32
    results[7] = other::call() * 100 + meet((left::L)0, (right::R)0) * 10 + Owner::call();  // output: 125
    results[8] = early(0);                                    // output: 6
    results[9] = abs((Plain)0) * 10 + abs(-3);                // output: 93
    results[10] = int(max(1.5f, 2.5f) * 2) + max(int(1), int(2));  // output: 7
}
