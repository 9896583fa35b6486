// optimized: OpDecorate % NonUniform
// optimized: OpAccessChain % %buffers
RWStructuredBuffer<float4> results;
StructuredBuffer<float4> buffers[3];
Texture2D images[2];
struct Material { Texture2D layers[2]; };
float4 firstOf(StructuredBuffer<float4> all[3], uint index) { return all[index][0]; }
[numthreads(4, 1, 1)] void main(uint id : SV_GroupIndex) {
    StructuredBuffer<float4> local[3] = buffers;
    Material material;
    material.layers = images;
    Texture2D copies[2] = images;
    results[id] = local[id % 3][1] + firstOf(buffers, id / 2) + copies[NonUniformResourceIndex(id & 1)][uint2(0, 0)] +
                  material.layers[id / 2][uint2(1, 1)];
}
