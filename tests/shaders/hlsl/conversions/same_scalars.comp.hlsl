#include "../put.hlsli"
struct Segment { int2 first; int last[2]; };
[numthreads(1, 1, 1)] void main() {
    int2 pairs[4] = {1, 2, 3, 4, 5, 6, 7, 8};
    Segment segments[2] = pairs;
    struct { int4 all; } unnamed = segments[1];
    put(segments[0].last[1]), put(unnamed.all.z);  // output: 4 7
}
