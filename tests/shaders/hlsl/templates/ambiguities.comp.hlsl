// Each ambiguity that C++ rejects is an error.
namespace first { static const int limit = 1; struct Item {}; typedef int Index; }
namespace second { static const int limit = 2; struct Item {}; typedef int Index; }
using namespace first;
using namespace second;
struct Left { int member; int method() { return 1; } };
struct Right { int member; int method(float) { return 2; } };
struct Both : Left, Right {};
template <typename T> int crossed(T a, int b) { return 1; }
template <typename T> int crossed(int a, T b) { return 2; }
template <typename T> int twice(T a) { return 1; }
template <typename U> int twice(U a) { return 2; }
template <typename T, typename U> struct Pair { static const int value = 0; };
template <typename T> struct Pair<T, int> { static const int value = 1; };  // note: this partial specialization matches
template <typename T> struct Pair<T, T> { static const int value = 2; };    // note: this partial specialization matches
template <> int crossed(int a, int b) { return 3; }  // error: explicit specialization of 'crossed' is ambiguous
template <typename T> int mixed(T a, Left b) { return 1; }
int mixed(Left a, Both b) { return 2; }
int defaulted(int a) { return 1; }
int defaulted(int a, int b = 0) { return 2; }
[numthreads(1, 1, 1)] void main() {
    Index i = limit;            // error: reference to 'limit' is ambiguous
    Item item;                  // error: reference to 'Item' is ambiguous
    Both both;
    i = both.member;            // error: reference to 'member' is ambiguous
    i = both.method();          // error: reference to 'method' is ambiguous
    i = crossed(i, i);          // error: ambiguous
    i = mixed(both, both);      // error: ambiguous
    i = twice(i);               // error: ambiguous
    i = defaulted(i);           // error: ambiguous
    i = Pair<int, int>::value;  // error: ambiguous partial specializations of 'Pair<int, int>'
}
