struct Vertex { float4 position : SV_Position; float2 clip : SV_ClipDistance; };
struct Primitive { bool culled : SV_CullPrimitive; bool marked : MARKED; };
struct Payload { float scale; };
[numthreads(3, 1, 1)] [outputtopology("triangle")]
void main(uint i : SV_GroupIndex, in payload Payload work, out vertices Vertex corners[3],
          out indices uint3 triangles[1], out primitives Primitive faces[1]) {
    SetMeshOutputCounts(3, 1);
    corners[i] = (Vertex)work.scale;
    corners[i].clip.y = 2;
    triangles[0] = uint3(0, 1, 2);
    faces[0].culled = false;
    faces[0].marked = true;
}
// spirv: OutputTriangles
// spirv: OpDecorate %out_marked PerPrimitive
// spirv: TaskPayloadWorkgroupEXT
