// input: 3
// output: 3 4
#include "../hlsl/put.hlsli"
struct Linked { vk::BufferPointer<float> next; float a, b, c; };
[numthreads(1, 1, 1)] void main() {
    Linked linked = (Linked)uint2x2(1, 2, given[0], 4);
    put(int(linked.b));
    put(int(linked.c));
}
