#include "../put.hlsli"
struct Complex {
    int re, im;
    Complex operator*(Complex z) { return {re * z.re - im * z.im, re * z.im + im * z.re}; }
    Complex operator-() { return {-re, -im}; }
    bool operator==(Complex z) { return re == z.re && im == z.im; }
    int operator[](int i) { return i == 0 ? re : im; }
    int operator()(int scale) { return scale * re; }
};
[numthreads(1, 1, 1)] void main() {
    Complex z = {1, 2};
    z *= z;
    put(z[0]), put((-z)[1]), put(z == z), put(z(2));  // output: -3 -4 1 -6
}
