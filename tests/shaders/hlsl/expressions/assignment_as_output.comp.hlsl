// input: 3
// output: 8 10 2 4 21
#include "../put.hlsli"
void twice(inout int x) { x *= 2; }
void add(int amount, inout int x) { x += amount; }
[numthreads(1, 1, 1)] void main() {
    int a = given[0];
    twice(++a);
    put(a);
    twice(a = 5);
    put(a);
    int pair[2] = {0, 0};
    twice(pair[1] += 1);
    put(pair[1]);
    put(unsigned(4.5));
    add(a, ++a);
    put(a);
}
