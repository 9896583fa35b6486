// A local variable is in scope in its own initializer.
#include "../put.hlsli"
struct Counter { int value; };
static int sizes;
[numthreads(1, 1, 1)] void main() {
    Counter other = {3};
    Counter counter = counter = other;
    int sizes[2] = {sizeof(sizes), 0};
    put(counter.value), put(sizes[0]);  // output: 3 8
}
