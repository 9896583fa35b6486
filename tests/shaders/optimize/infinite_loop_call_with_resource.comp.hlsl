RWStructuredBuffer<int> counts;
bool goesOn(RWStructuredBuffer<int> given) {
    if (given[1] != 0) for (;;) ++given[2];  // error: calls a function that never returns
    return given[0] < 3;
}
[numthreads(1, 1, 1)] void main() {
    do ++counts[0];
    while (goesOn(counts));
}
