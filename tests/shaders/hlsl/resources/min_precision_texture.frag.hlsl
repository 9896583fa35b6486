Texture2D<min16float4> colors;
float4 main(float scale : SCALE) : SV_Target { return colors.Load(0) * scale; }
// spirv: OpDecorate %colors RelaxedPrecision
// optimized-ir: ImageFetch % (0, 0) #2 0 relaxed
// optimized-ir-not: VectorTimesScalar % % relaxed
