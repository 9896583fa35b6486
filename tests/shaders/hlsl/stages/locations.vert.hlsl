struct Output {
    float4 position : SV_Position;
    float2 late : SV_ClipDistance1;
    float early : SV_ClipDistance0;
    nointerpolation bool flag : FLAG;
    [[vk::builtin("PointSize")]] float size : PSIZE;
};
Output main(float3x4 transform : TRANSFORM, [[vk::location(1)]] float placed : PLACED, int id : SV_VertexID) {
    Output output = {transform[0], placed, 2, 3, id > 0, 1};
    return output;
}
// spirv: OpDecorate %in_placed Location 1
// spirv: OpDecorate %in_transform Location 2
// spirv: OpDecorate %out_flag Location 0
// spirv: BuiltIn ClipDistance
// spirv: OpTypeArray %float %uint_3
