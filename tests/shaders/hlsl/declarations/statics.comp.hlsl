#include "../put.hlsli"
// input: 10
static int fromBuffer = given[0] + 1;
static int startsAsZero;
int next(int start) {
    static int counter = start;
    return counter++;
}
int withDefaults(int a, int2 b = {2, 3}, int c = 4) { return a + b.y * c; }
[numthreads(1, 1, 1)] void main() {
    put(fromBuffer), put(startsAsZero);  // output: 11 0
    put(next(5)), put(next(50));         // output: 5 6
    put(withDefaults(1));                // output: 13
    int later(int);
    put(later(2));                       // output: 4
    if (int found = given[0]) put(found);  // output: 10
    auto sum = 1 + 0.5;
    putFloat(sum);                       // output: 1.5
    unsigned int positive = -1;
    put(positive > 0);                   // output: 1
}
int later(int x) { return x * x; }
