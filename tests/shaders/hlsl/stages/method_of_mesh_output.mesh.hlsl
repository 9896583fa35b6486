// options: target=vulkan1.3
struct Vertex {
    float4 position : SV_Position;
    void place(float at) { position = at; }
};
// optimized: OpAccessChain %_ptr_Output_v4float %position
// optimized-not: Workgroup
[numthreads(1, 1, 1)] [outputtopology("point")]
void main(out vertices Vertex points[1], out indices uint corners[1]) {
    SetMeshOutputCounts(1, 0);
    points[0].place(2);
}
