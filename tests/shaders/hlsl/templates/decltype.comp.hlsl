// decltype yields the declared type of a name, and a reference for any other lvalue. The values are DXC's.
#include "../put.hlsli"
template <typename T, typename U> struct Same { static const int value = 0; };
template <typename T> struct Same<T, T> { static const int value = 1; };
#define SAME(expression, type) put(Same<decltype(expression), type>::value)
template <typename T> T declval();
enum Color { Red };
struct Object {
    int field;
    int method() { return 1; }
    static int staticMethod() { return 1; }
};
template <typename T, typename = int> struct HasStatic { static const int value = 0; };
template <typename T> struct HasStatic<T, decltype(T::method())> { static const int value = 1; };
struct StaticObject { static int method(); };

int assign(out int target);
template <typename T, typename = int> struct IsAssignable { static const int value = 0; };
template <typename T> struct IsAssignable<T, decltype(assign(declval<T>()))> { static const int value = 1; };

[numthreads(1, 1, 1)] void main() {
    int i = 0, array[2];
    const int constant = 1;
    float4 color = 0;
    Object object;
    SAME(i, int), SAME(constant, const int), SAME(object.field, int), SAME(Red, Color);     // output: 1 1 1 1
    SAME(color.xx, float2), SAME((color + color).x, float), SAME((int)i, int);              // output: 1 1 1
    SAME(i++, int), SAME(i = 1, int), SAME(i + array[0], int), SAME(object.method(), int);  // output: 1 1 1 1
    SAME((i), int), SAME(array[0], int), SAME(color.x, float), SAME(++i, int);              // output: 0 0 0 0
    SAME((i), decltype(array[1]));                                                          // output: 1
    put(HasStatic<Object>::value), put(HasStatic<StaticObject>::value);                     // output: 0 1
    put(IsAssignable<int>::value), put(IsAssignable<decltype(array[0])>::value);            // output: 0 1
    put(sizeof(declval<int3>()));                                                           // output: 12
}
