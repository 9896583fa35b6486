// options: hlsl.glslang
// The parameter with the tessellation factors is numbered last, wherever it is declared.
struct Patch { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; float4 bulge : BULGE; };
struct Vertex { float4 position : POS; float3 normal : NORMAL; };

// spirv: OpDecorate %in_position Location 0
// spirv: OpDecorate %in_normal Location 1
// spirv: OpDecorate %in_bulge Location 2
[domain("tri")]
float4 main(Patch patch, const OutputPatch<Vertex, 3> vertices) : SV_Position {
    return patch.bulge + vertices[0].position + vertices[1].normal.x;
}
