// The most specialized partial specialization is selected by deduction, whatever the order of the declarations.
#include "../put.hlsli"
template <typename T> struct Box { T value; };
template <typename T> using NestedBox = Box<Box<T> >;
template <typename T> struct Depth { static const int value = 0; };
template <typename T> struct Depth<NestedBox<T> > { static const int value = 2; };
template <typename T> struct Depth<Box<T> > { static const int value = 1; };

// A specialization that omits a default argument specializes that default alone.
template <typename T, int N = 2> struct Sized { static const int value = 0; };
template <typename T> struct Sized<Box<T> > { static const int value = 1; };

// Non-deduced contexts take part in the ordering.
template <bool B, typename T = void> struct EnableIf {};
template <typename T> struct EnableIf<true, T> { using type = T; };
template <bool B> using Require = typename EnableIf<B>::type;
template <typename T, typename U = void> struct Wide { static const int value = 0; };
template <typename T> struct Wide<Box<T>, Require<(sizeof(Box<T>) > 4)> > { static const int value = 2; };
template <typename T> struct Wide<T, Require<(sizeof(T) > 4)> > { static const int value = 1; };
template <int N, typename = void> struct Small { static const int value = 0; };
template <int N> struct Small<N, typename EnableIf<N < 3>::type> { static const int value = 1; };

template <typename T> struct Shape { static const int value = 0; };
template <typename T> struct Shape<const T> { static const int value = 1; };
template <typename T, int N> struct Shape<const T[N]> { static const int value = 2; };
template <typename T, int N> struct Shape<T[N]> { static const int value = 3; };
template <typename T> struct Shape<T[]> { static const int value = 4; };
template <template <typename> class C, typename T> struct Shape<C<T> > { static const int value = 5; };
template <typename T> struct Shape<Box<T> > { static const int value = 6; };
template <typename T> struct Shape<Texture2D<T> > { static const int value = 7; };
template <typename T> using Pointer = vk::SpirvOpaqueType<32, vk::Literal<vk::integral_constant<uint, 7> >, T>;
template <typename T> struct Shape<Pointer<T> > { static const int value = 8 + sizeof(T); };

// An out-of-line member belongs to the specialization that its qualifier spells.
template <typename T> struct Owner { static int getTag(); };
template <typename T> struct Owner<Box<T> > { static int getTag(); };
template <typename U> int Owner<Box<U> >::getTag() { return 2; }
template <> int Owner<float>::getTag() { return 3; }
template <typename U> int Owner<U>::getTag() { return 1; }

[numthreads(1, 1, 1)] void main() {
    put(Depth<int>::value), put(Depth<Box<int> >::value), put(Depth<Box<Box<int> > >::value);  // output: 0 1 2
    put(Sized<Box<int> >::value), put(Sized<Box<int>, 3>::value);                              // output: 1 0
    put(Wide<Box<int> >::value), put(Wide<int2>::value), put(Wide<Box<int2> >::value);         // output: 0 1 2
    put(Small<2>::value), put(Small<3>::value);                                                // output: 1 0
    put(Shape<const int>::value), put(Shape<const int[2]>::value), put(Shape<int[2]>::value);  // output: 1 2 3
    put(Shape<int[]>::value), put(Shape<Depth<int> >::value), put(Shape<Box<int> >::value);    // output: 4 5 6
    put(Shape<Texture2D<int> >::value), put(Shape<Texture3D<int> >::value);                    // output: 7 0
    put(Shape<Pointer<int2> >::value);                                                         // output: 16
    put(Owner<int>::getTag()), put(Owner<Box<int> >::getTag()), put(Owner<float>::getTag());   // output: 1 2 3
}
