// options: extension=SPV_NV_mesh_shader
// spirv: OpEntryPoint MeshNV
// spirv: PerTaskNV
// spirv: PrimitiveIndicesNV
struct Vertex { float4 position : SV_Position; };
struct Primitive { [[vk::builtin("ViewportMaskNV")]] int mask[1] : MASK; float shade : SHADE; };
struct Payload { float4 centre; };
[outputtopology("triangle")] [numthreads(3, 1, 1)]
void main(uint id : SV_GroupIndex, in payload Payload task, out vertices Vertex corners[3],
          out indices uint3 triangles[1], out primitives Primitive faces[1]) {
    SetMeshOutputCounts(3, 1);
    corners[id].position = task.centre;
    triangles[0] = uint3(0, 1, 2);
    triangles[0].y = id;
    faces[0].mask[0] = 1;
    faces[0].shade = 0.5;
}
