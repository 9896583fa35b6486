template <int N> struct Deep { static const int value = Deep<N + 1>::value; };  // error@*: limit exceeded
[numthreads(1, 1, 1)] void main() { int x = Deep<0>::value; }
