// options: extension=SPV_NV_mesh_shader
struct Vertex { float4 position : SV_Position; };
struct Primitive { bool isCulled : SV_CullPrimitive; };  // error: needs SPV_EXT_mesh_shader
[outputtopology("line")] [numthreads(1, 1, 1)]
void main(out vertices Vertex corners[2], out indices uint2 lines[1], out primitives Primitive faces[1]) {}
