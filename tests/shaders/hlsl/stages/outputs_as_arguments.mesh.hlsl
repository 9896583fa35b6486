// Each invocation stores only its own vertex.
struct Vertex { float4 position : SV_Position; float2 uv : UV; };
template <typename T> void setUv(uint index, out T corners[3]) { corners[index].uv.y = 0.75; }
void setVertex(uint index, out Vertex corners[3]) {
    corners[index].position = 0.5;
    if (index == 1) return;
    else if (index == 2) setUv(index, corners);
}
void setTriangles(out uint3 triangles[1]) {
    uint3 all[1] = {0, 1, 2};
    triangles = all;
}
[outputtopology("triangle")] [numthreads(3, 1, 1)]
void main(uint index : SV_GroupIndex, out vertices Vertex corners[3], out indices uint3 triangles[1]) {
    SetMeshOutputCounts(3, 1);
    setVertex(index, corners);
    setTriangles(triangles);
    Vertex unused[3];
    setVertex(0, unused);
}
// optimized: OpAccessChain % %position %
// optimized: OpStore % %float_0_75
// optimized: OpAccessChain %_ptr_Output_v3uint
// optimized-not: %position %int_
// optimized-not: %position %uint_
// spirv-not: Workgroup
