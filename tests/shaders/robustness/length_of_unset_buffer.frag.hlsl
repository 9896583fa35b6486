uint main() : SV_Target {
    StructuredBuffer<float> unset;
    uint count, stride;
    unset.GetDimensions(count, stride);  // error: does not resolve to a unique global resource
    return count;
}
