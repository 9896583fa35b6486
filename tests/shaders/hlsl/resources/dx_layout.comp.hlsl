// options: hlsl.layout=dx
#include "../put.hlsli"
// input: 0.0 1.0 2.0 3.0 4.0 5.0 6.0 7.0 8.0 9.0 10.0 11.0 12.0 13.0 14.0 15.0
struct Line { float1x2 spread; };
cbuffer Packed : register(b2) { Line line_; float after; float pair[2]; };
[numthreads(1, 1, 1)] void main() {
    Line copy = line_;
    putFloat(copy.spread._m01), putFloat(line_.spread[0].yx.x), putFloat(after), putFloat(pair[1]);
    // output: 4.0 4.0 5.0 12.0
}
