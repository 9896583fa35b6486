#include "../put.hlsli"
// input: 0 1 2 3 4 5 6 7
cbuffer Packed : register(b2) {
    int late : packoffset(c1.y);
    int following;
    int2 early : packoffset(c0.z);
};
[numthreads(1, 1, 1)] void main() { put(late), put(following), put(early.y); }  // output: 5 6 3
