// options: hlsl.version=2018
#include "../put.hlsli"
struct Segment { int2 first; int last[2]; };
struct Box { int4 bounds; };
int getLast(Box box) { return box.bounds.w; }
[numthreads(1, 1, 1)] void main() {
    int2 pairs[2] = {1, 2, 3, 4};
    Segment segment = pairs;
    put(segment.last[0]), put(getLast(segment));  // output: 3 4
}
