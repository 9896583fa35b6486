float main(float depth : DEPTH) : SV_Target {
    depth *= 2;
    return EvaluateAttributeCentroid(depth);  // error: interpolant must be an unmodified input
}
