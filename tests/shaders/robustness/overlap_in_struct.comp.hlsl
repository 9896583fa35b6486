struct Pushed {
    float4x4 transform;
    [[vk::offset(16)]] uint index;  // error: overlap
};
[[vk::push_constant]] Pushed pushed;
RWStructuredBuffer<uint> results : register(u0);
[numthreads(1, 1, 1)]
void main() { results[0] = pushed.index; }
