struct Input { float4 color : COLOR; float2 uv : TEXCOORD; };
float2 atCentroid(float2 value) { return EvaluateAttributeCentroid(value); }
float4 main(Input input) : SV_Target {
    return atCentroid(input.uv).x + EvaluateAttributeAtSample(input.color.zy, 2).x +
           EvaluateAttributeSnapped(input.color, int2(4, 15));
}
// optimized: %float -0.0625
// optimized: InterpolateAtCentroid
// optimized: InterpolateAtSample
// optimized: InterpolateAtOffset
