#version 450
layout(binding = 0) buffer Output { int inner, outer, counted, declaredLater; };
const int x = 2;
struct S { int x; };
void main() {
    {
        int x = x + 1;
        S S = S(x);
        inner = S.x;               // output: 3
    }
    outer = x;                     // output: 2
    int n = 0;
    while (bool more = n < 4) ++n;
    counted = n;                   // output: 4
    int later(int);
    declaredLater = later(5);      // output: 10
}
int later(int n) { return n * x; }
