// options: target=vulkan1.3
struct Layer { float2 uv; float weight; };
struct Vertex { float4 position : SV_Position; Layer layers[2] : LAYERS; };

[outputtopology("triangle")]
[numthreads(3, 1, 1)]
void main(uint lane : SV_GroupIndex, out vertices Vertex corners[3], out indices uint3 triangles[1]) {
    SetMeshOutputCounts(3, 1);
    corners[lane].layers[1].uv.y = 2.5;          // optimized: OpStore % %float_2_5
    corners[lane].layers[lane & 1].weight = 7;   // optimized: OpStore % %float_7
    triangles[0] = uint3(0, 1, 2);               // optimized: OpStore % %float_7
}
// spirv-not: OpLoad %v2float
// spirv-not: OpLoad %float
