struct Input { float4 colour : COLOR; float2 uv[2] : TEXCOORD0; };
float2 centred(float2 value) { return EvaluateAttributeCentroid(value); }
float4 main(Input input) : SV_Target {
    float snapped = EvaluateAttributeSnapped(input.colour.y, int2(8, 4));
    return float4(centred(input.colour.zx), EvaluateAttributeAtSample(input.uv[1], 2) * snapped);
}
// optimized-ir: (-0.5, 0.25)
// spirv: InterpolateAtCentroid
// spirv: InterpolateAtSample
