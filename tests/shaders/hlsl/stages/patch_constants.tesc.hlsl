struct Point { float4 position : SV_Position; float weight : WEIGHT; };
struct Patch { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; float area : AREA; };
Patch perPatch(InputPatch<Point, 3> before, const OutputPatch<Point, 3> after, uint id : SV_PrimitiveID) {
    Patch patch = {1, 2, 3, before[0].weight, after[1].weight + id};
    return patch;
}
[domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")]
[outputcontrolpoints(3)] [patchconstantfunc("perPatch")]
Point main(InputPatch<Point, 3> points, uint i : SV_OutputControlPointID) { return points[i]; }
// spirv: OutputVertices 3
// spirv: OpDecorate %out_area Location 0
// spirv: OpDecorate %out_weight Location 1
// spirv: OpControlBarrier
