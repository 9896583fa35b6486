#include "../put.hlsli"
template <typename T, uint N = 2> struct Stack {
    T items[N];
    uint count;
    void push(T item) { items[count++] = item; }
    T top();
    template <typename U> U as() { return (U)top(); }
    void neverCalled() { T::missing(); }
    static const uint kSizes[2];
};
template <typename T, uint N> T Stack<T, N>::top() { return items[count - 1]; }
template <typename T, uint N> const uint Stack<T, N>::kSizes[2] = {N, sizeof(T)};

template <typename T> struct Rank { static const int value = 0; };
template <typename T, int N> struct Rank<T[N]> { static const int value = 1 + Rank<T>::value; };
template <> struct Rank<bool> { static const int value = -1; };
template <class A, class B> static const bool isSame = false;
template <class A> static const bool isSame<A, A> = true;
template <typename T> using Small = Stack<vector<T, 2>>;
[numthreads(1, 1, 1)] void main() {
    Small<float> stack = (Small<float>)0;
    stack.push(float2(1.5, 2.5));
    put(stack.as<int2>().y), put(Small<float>::kSizes[1]);  // output: 2 8
    put(Rank<int[2][3]>::value), put(Rank<bool>::value);    // output: 2 -1
    put(isSame<int, uint>), put(isSame<Small<int>, Stack<int2, 2>>);  // output: 0 1
}
