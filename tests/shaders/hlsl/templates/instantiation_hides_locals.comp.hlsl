// An instantiation in the middle of a function body sees globals, not the locals that shadow them.
RWStructuredBuffer<int> result : register(u0);
static const int value = 3;

template <int N> struct Inner { static const int sum = value + N; };
template <int N> int addGlobal() {
    int value = 100;
    return value + Inner<N>::sum;
}

[numthreads(1, 1, 1)]
void main() {
    int value = 20;
    {
        int value = 40;
        result[0] = Inner<1>::sum + value;  // output: 44
        result[1] = addGlobal<2>();         // output: 105
    }
    result[2] = value + ::value;  // output: 23
}
