// options: invert_y
struct Vertex {
    float4 position : SV_Position;
    float2 clip : SV_ClipDistance0;
    float far[2] : SV_CullDistance;
    bool2 marks : MARKS;
};
[numthreads(3, 1, 1)] [outputtopology("triangle")]
void main(uint i : SV_GroupIndex, out vertices Vertex corners[3], out indices uint3 triangles[1]) {
    SetMeshOutputCounts(3, 1);
    corners[i].position.wy = float2(1, 2);
    corners[i].position.zx[i % 2] = 3;
    corners[i].clip.y = 4;
    corners[i].clip.x.x = 5;
    corners[i].far[i % 2] = 6;
    corners[i].marks.y = true;
    triangles[0] = uint3(0, 1, 2);
}
// Vulkan does not let a mesh shader read its outputs.
// spirv-not: OpLoad %v4float
// spirv-not: OpLoad %float
// spirv-not: OpLoad %v2uint
// optimized: %position % %int_3 OpStore % %float_1
// optimized: %position % %int_1 OpStore % %float_n2
// spirv: %SV_ClipDistance % %int_1 OpStore % %float_4
// spirv: %SV_ClipDistance % %int_0 OpStore % %float_5
// optimized: OpStore % %float_6
// optimized: %int_1 OpStore % %uint_1
