#include "../put.hlsli"
template <typename T> struct Base { T value; };
struct Middle : Base<float2> {};
struct Derived : Middle {};
template <typename T> int getSize(Base<T> base) { return sizeof(T); }

// The type of an unsuffixed literal is distinct, as in DXC.
template <typename T> int getArity(T a, T b) { return 1; }
int getArity(double a, double b) { return 2; }

// A parameter with nothing left to deduce takes its argument by conversion.
template <typename T> T getFirst(vector<T, 3> v) { return v.x; }

// An explicit specialization may deduce from its result.
template <typename T> T getDefault() { return 1; }
template <> float getDefault() { return 2; }

// A substitution failure is not a warning, even under -Werror, and a warning is not a substitution failure.
// options: -Werror
int truncate(int value);
template <typename T> T declval();
template <typename T, typename = int> struct Truncates { static const int value = 0; };
template <typename T> struct Truncates<T, decltype(truncate(declval<T>()))> { static const int value = 1; };

// row_major is not part of a template argument.
template <typename T, typename U> struct Same { static const int value = 0; };
template <typename T> struct Same<T, T> { static const int value = 1; };

[numthreads(1, 1, 1)] void main() {
    put(getSize((Derived)0));                                  // output: 8
    put(getArity(1.0f, 2.0f)), put(getArity(1.0f, 2.0));       // output: 1 2
    putFloat(getFirst<float>(int3(3, 4, 5)));                  // output: 3.0
    put(getDefault<int>()), put(getDefault<float>());          // output: 1 2
    put(Truncates<int2>::value), put(Truncates<Middle>::value);  // output: 1 0
    put(Same<row_major float2x3, column_major float2x3>::value);  // output: 1
}
