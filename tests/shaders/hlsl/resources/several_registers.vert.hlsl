Buffer<float4> positions : register(ps, t6) : register(vs, t7);
float4 main() : SV_Position { return positions[0]; }
// spirv: OpDecorate %positions Binding 6
