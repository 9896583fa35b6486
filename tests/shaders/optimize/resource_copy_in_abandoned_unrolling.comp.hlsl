// The first turn is unrolled and then taken back, and with it what was known of the copy.
Texture2D<float> maps[2];
RWStructuredBuffer<float> results;
cbuffer Settings { uint count; };

[numthreads(1, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    uint turn = 0;
    [unroll] do {
        float before = results[turn] * results[lane];
        Texture2D<float> copy[2] = maps;
        results[turn] = before + copy[lane].Load(0);   // optimized: %maps
    } while (++turn < count);                          // optimized: OpLoopMerge
}
