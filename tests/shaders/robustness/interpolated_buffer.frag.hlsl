StructuredBuffer<float> values;
float main() : SV_Target { return EvaluateAttributeCentroid(values[0]); }  // error: interpolant must be an unmodified input
