struct Point { float4 position : SV_Position; float weight : WEIGHT; };
struct Patch { float edges[3] : SV_TessFactor; float area : AREA; };
[domain("tri")]
float4 main(const OutputPatch<Point, 3> points, Patch patch, float2 uv : SV_DomainLocation) : SV_Position {
    return points[0].position * points[1].weight * patch.area * patch.edges[2] * uv.x;
}
// spirv: OpDecorate %in_area Location 0
// spirv: OpDecorate %in_weight Location 1
