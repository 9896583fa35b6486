// output: 4 8 0 1 5 1
#include "../put.hlsli"
template <typename T> struct Size { static const int value = sizeof(T); };
template <typename T> struct Doubled { static const int value = 2 * sizeof(T); };
template <template <typename> class Trait, typename T> struct Apply : Trait<T> {};
template <typename T> struct IsConst { static const int value = 0; };
template <typename T> struct IsConst<const T> { static const int value = 1; };
namespace outer { namespace inner { template <typename T> struct Tag { static const int value = 1; }; } }
template <> struct ::outer::inner::Tag<float> { static const int value = 5; };
[numthreads(1, 1, 1)] void main() {
    put(Apply<Size, float>::value);
    put(Apply<Doubled, float>::value);
    put(IsConst<int>::value);
    put(IsConst<const int>::value);
    put(outer::inner::Tag<float>::value);
    put(outer::inner::Tag<int>::value);
}
