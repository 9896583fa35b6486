#include "../put.hlsli"
template <typename T> struct Box {
    T value;
    template <typename U> U scaled(U factor);
    int tag() { return 0; }
};
template <typename T> template <typename U> U Box<T>::scaled(U factor) { return value * factor; }
template <> int Box<int>::tag() { return 1; }
template struct Box<float>;
struct Mixed {
    int base;
    static int get();
    int get(int extra);
};
int Mixed::get() { return 5; }
int Mixed::get(int extra) { return base + extra; }
[numthreads(1, 1, 1)] void main() {
    Box<int> whole = {3};
    Box<float> real = {0.5};
    putFloat(whole.scaled(1.5f)), put(whole.tag()), put(real.tag());  // output: 4.5 1 0
    Mixed mixed = {10};
    put(Mixed::get()), put(mixed.get(2));  // output: 5 12
}
