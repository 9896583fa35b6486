struct Sample {
    float weight;
    [[vk::offset(6)]] float2 position;  // error: multiple of 4
};
[numthreads(1, 1, 1)]
void main() {}
