#include "../put.hlsli"
template <bool B, typename T = void> struct EnableIf {};
template <typename T> struct EnableIf<true, T> { using type = T; };
template <typename T> typename EnableIf<sizeof(T) == 4, int>::type width(T) { return 32; }
template <typename T> typename EnableIf<sizeof(T) == 8, int>::type width(T) { return 64; }
template <typename T, typename = void> struct IsWide { static const bool value = false; };
template <typename T> struct IsWide<T, typename EnableIf<(sizeof(T) > 4)>::type> { static const bool value = true; };
[numthreads(1, 1, 1)] void main() {
    put(width(1.0f)), put(width(1ull));                   // output: 32 64
    put(IsWide<int>::value), put(IsWide<double>::value);  // output: 0 1
}
