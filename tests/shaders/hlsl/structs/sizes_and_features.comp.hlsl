#include "../put.hlsli"
struct Empty {};
[numthreads(1, 1, 1)] void main() {
    put(sizeof(Empty)), put(sizeof(Empty[3]));                                  // output: 0 0
    put(__has_feature(hlsl_vk_buffer_pointer)), put(__has_feature(anything));   // output: 1 0
}
