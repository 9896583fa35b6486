struct Input { nointerpolation float3 color : COLOR; };
float3 corner(nointerpolation float3 color) { return GetAttributeAtVertex(color, 2); }
float3 main(Input input, float3 weights : SV_Barycentrics) : SV_Target { return weights * corner(input.color); }
// spirv: OpDecorate %in_color PerVertexKHR
